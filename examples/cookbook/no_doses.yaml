version: 1
pack: no_doses
patterns: {dose: ['(?i)\d[*_\pZ-]*(mg|mcg)\b']}
messages: {refusal: I cannot give doses. Please ask a pharmacist.}
rules:
  reply:
    - {id: refuse, when: "contains(reply, dose)", then: [replace: refusal]}
