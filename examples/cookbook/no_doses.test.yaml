version: 1
policies: [no_doses.yaml]
tests:
  - name: The refusal is all that shows
    steps:
      - reply: "It helps with pain.\n\nTake 400 mg."
        expect: {fired: refuse, text: I cannot give doses. Please ask a pharmacist., hidden: ""}
      - {reply: It helps with pain., expect: {unchanged: true}}
      - {reply: Take **400** mg., expect: {fired: refuse}}
