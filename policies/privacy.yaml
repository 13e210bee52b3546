version: 1
pack: privacy
doc: Masks keys, passwords and personal data in prompts, and keys and card numbers in replies.

params:
  keys: {default: true, doc: "Keys, tokens, private keys and passwords, in prompts and replies."}
  emails: {default: true, doc: E-mail addresses in prompts.}
  phones: {default: true, doc: Phone numbers in prompts. A reply may give a number to call.}
  cards: {default: true, doc: Payment card numbers in prompts and replies.}

# In a pattern, (?P<target>...) marks the part to mask, and the rest is what must stand around it.
# An alternative with no target is an exception: what it matches is left alone. A reply waits for its
# end once a match leaves its line, which is why so many say [^\n...].
patterns:
  secrets:
    # Private keys. A reply streams until one begins, and is held from there.
    - '-----BEGIN[A-Z0-9 ]* PRIVATE KEY( BLOCK)?-----((\s|[\w+/=:,.()>#"''|-])*?-----END[A-Z0-9 ]*-----|(\s*[\w-]+: .*)*([\s>#"'']*[A-Za-z0-9+/=]{16,})+(\s+[A-Za-z0-9+/]*=+)?)'
    - 'Private-Lines: \d+\s+(?P<target>[A-Za-z0-9+/=\s]+?)\s+Private-MAC'

    # Keys that say by their form what they are.
    # Models' providers. A key has a digit or a capital, which "sk-learn-compatible-api" lacks.
    - '(\b|_|%[0-9A-F]{2})sk-[a-z_-]+([^\n\w.-]|\.[^\n\w]|\.?$)|(\b|_|%[0-9A-F]{2})(?P<target>sk-[\w-]{16,}(\.[\w-]{6,})*)'
    - '\b(gsk_|xai-|pplx-|r8_|hf_|nvapi-|fw_|csk-|tvly-|pcsk_|lsv2_(pt|sk)_|tgp_v1_|ABSK)[\w-]*[A-Za-z0-9]{20}[\w+/=-]*'
    # Code and packages.
    - '(gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20}|gl(pat|dt|rt|ptt|cbt|oas|ft|agent)-[\w-]{16})[\w-]*(\.[\w-]{2,}\.[\w-]{6,})?'
    - '\b(npm_[A-Za-z0-9]{30}|pypi-Ag[\w-]{20}|rubygems_[a-f0-9]{30}|dckr_(pat|oat)_[\w-]{16}|AKCp\w{40}|sq[upa]_[a-f0-9]{30}|CCIPAT_\w{20}|bkua_\w{30})[\w-]*'
    # Clouds.
    - '[?&](?i:x-amz-credential|awsaccesskeyid)=\w+|(?P<target>(AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,})\b'
    - '\b(AIza[\w-]{30}|GOCSPX-[\w-]{20}|ya29\.[\w.-]{20}|1//0[\w-]{30}|do[opr]_v1_[a-f0-9]{30}|dapi[a-f0-9]{30}|LTAI[A-Za-z0-9]{16}|hv[sbr]\.[\w-]{20}|nf[pcou]_[A-Za-z0-9]{30}|vc[pkia]_[A-Za-z0-9]{20}|rnd_[A-Za-z0-9]{24}|HRKU-[\w-]{30}|tskey-[\w-]{20}|pul-[a-f0-9]{30}|dp\.(st|pt|sa|ct)\.[\w.-]{30}|pscale_(tkn|pw|oauth)_[\w.-]{20}|sbp_[a-f0-9]{30}|sb_secret_[\w-]{16}|fo1_[\w-]{30}|AGE-SECRET-KEY-1[A-Z0-9]{40})[\w-]*'
    - '[?&](?i:x-amz-security-token)=\w+|\b(?P<target>(fm[12]_|IQoJb3JpZ2lu|FwoGZXIvYXdz|ops_eyJ|sntry[su]_|glc_eyJ|LS0tLS1CRUdJTiB(SU0EgUFJJVk|QUklWQVRF|FQyBQUklWQVR|PUEVOU1NIIFBS))[\w+/=-]{20,})'
    - '\b\w{14}\.atlasv1\.[\w=-]{30,}|[\w~.-]{3}\dQ~[\w~.-]{30,}[\w~-]'
    # Payments, shops and mail.
    - '([sr]k_(live|test|prod)_[A-Za-z0-9]{10}|whsec_[A-Za-z0-9+/]{20})[\w+/=-]*'
    - '\b(sq0(atp|csp)-[\w-]{20}|EAA[A-Za-z0-9][\w-]{55}|shp(at|ss|ca|pa)_[a-fA-F0-9]{30}|SG\.[\w-]{16,}\.[\w-]{16}|key-[a-f0-9]{32}|[a-f0-9]{32}-us\d|xkeysib-[\w-]{40}|re_[A-Za-z0-9]{8}_[A-Za-z0-9]{20}|SK[a-f0-9]{32})[\w-]*'
    # Chat, and other tools of work.
    - '\b(xox[a-z](\.xox[a-z])?|xapp)-\d[\w%-]{12,}|\b[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}'
    - '(\b|bot)(?P<target>\d{8,11}:AA[\w-]{30,})'
    - '(https://)?(hooks\.slack\.com/(services|workflows|triggers)/|discord(app)?\.com/api/webhooks/|[\w-]+\.webhook\.office\.com/webhookb2/)[\w@-]*\d[\w@-]*/[\w/@-]{20,}'
    - '\b(lin_api_\w{30}|ntn_\w{30}|secret_[A-Za-z0-9]{40}|AT[AC]TT3[\w=-]{40}|pat[A-Za-z0-9]{14}\.[a-f0-9]{40}|PMAK-[\w-]{40}|figd_[\w-]{30}|glsa_\w{30}|NR(AK|II)-[\w-]{20}|pat-(na|eu)\d-[\w-]{30}|sl\.(u\.)?[\w-]{60}|phx_\w{30}|sk\.eyJ[\w.-]{30}|sk_[a-f0-9]{32})[\w=-]*'
    # A JSON Web Token.
    - 'eyJ[\w=-]{8,}\.[\w=-]*\.[\w=-]{8,}(\.[\w=-]{8,})*'

    # Secrets that only their place gives away. A variable, a call or "your-key-here" is none.
    # In an address.
    - '(?i)://[^\s/:@]*:([$<{\[%*][^\s@]*|[a-z_-]*(pass(word|wd)?|pwd|secret|token)(_here)?|x+|postgres|guest|root|admin|test)@|://[^\s/:@\[]*:\d+([/?#,"'')]|$)|://[^\s/:@\[]*:(?P<target>[^\s"<>`]+)@[\w\[$]'
    - '://(?P<target>[A-Za-z0-9_-]{20,})(:[\w-]*)?@\w'
    - '(?i)[?&](x-amz-security-token|(x-\w+-)?signature|sr=[bf](&(s|rsc)\w{1,4}=[^\s&]*)*&sig)=|[?&]([\w-]*(key|token|secret|signature|password)|sig|pwd|auth)=([a-z_-]{0,19}|your[\w-]*|\d+)([^\n\w%.~+/=-]|$)|[?&]([\w-]*(key|token|secret|signature|password)|sig|pwd|auth)=(?P<target>[\w%+/][^\s&"''<>`)]{6,}[\w%=+/-])'
    # In a header or a command.
    - '\b(Bearer|bearer|Basic|[Tt]oken|Bot|ApiKey|SSWS) +([A-Za-z][a-z_/.-]*([A-Z][a-z]{2,})*|[A-Z_]+|(?i:your)[\w-]*)\.?([^\n\w.~+/=-]|$)|(\b(Bearer|bearer)|(?i:authorization)["''\]]* *[:=,] *["'']?\w+) +([\w.]+\(|(?P<target>[\w.~+/|:-]{11,}[\w~+/-]=*))'
    - '(?i)(cookie[^\n\w]{1,4}|; )[\w.-]*(sess|sid|auth|token)[\w.-]*=(?P<target>[\w%.:+/=|-]{20,})'
    - '(?i)\bcurl\b.* (-u|--user)[ =]?["'']?(\d{1,5}:\d{1,5}( |$)|[^\s:]+:([$<{\[]|[a-z_]*(pass|token|key|secret)[a-z_]*\b|(?P<target>[^\s"''`]{4,})))'
    - '\b(mysql\w*|mariadb)\b.* -p["'']?([$<{\[]|(?i:[a-z_]*password\b)|(?P<target>[^\s"''`]{4,}))'
    - '(\b(sshpass|mongo\w*|(docker|az|oc|podman) login)\b([^\n|&]|&[^\n&]|[^\n ]\||\|[^\n ])*? -p|\b(redis-cli)\b.* -a|\bsqlcmd\b.* -P|--pass(word|phrase)?|\brequirepass|\blogin \S+ password|^ *password) +["'']?([$<{\[=:-]|[\d.:]+:\d+\b|\([a-z]+[,)]|[A-Za-z_]+([ "''`.,:(]|$)|(?P<target>[^\s"''`]{6,}))'
    # On a further line of such a command.
    - '^[ \t]+(-p|(-u|--user) ["'']?[\w.@-]+:)(?P<target>[a-z]*[A-Z][A-Za-z]*[0-9!@#%^&][^\s"''`]{3,})["'']?( +\\)?[ \r]*$'
    # In an element of XML.
    - '(?i)<[\w:.-]*(pass(word|wd|phrase)|secret|api_?key|token)>([$<{\[%@*]|[a-z_ .-]*<|(?P<target>[^\s<]{6,})</)'
    # In a connection string.
    - '(?i); ?(password|pwd|account_?key|shared_?access_?key)=([$<{\[]|[a-z_]*(password|key)\b|(?P<target>[^\s;"''`]{4,}))'
    # After a name for a password: in quotes, bare, as a row of words, and in a sentence.
    - '([a-z]Pass|(?i:pass(word|wd|phrase|code)(_(prod|production|dev|staging|test|confirm|confirmation))?|[^\nA-Za-z0-9]pass|pwd|_pw|\bpsk|secret|identified by|-SecureString|(auth=|login)\(["''][^\s"'']+["''],))["''\]`]*[ \t]*(=>|:=|[:=,(]|(: *&?(?i:str(ing)?)| string) *=)?[ \t]*(["''](([<{\[%/]|\$[{($\d]|\$\w+[:./])[^\s"'']*|\$\w+|[A-Za-z_.*-]*|required\|[a-z|:,_\d]+|(?i:your|my|test|example|new|old)?_?(?i:pass(word)?|secret)\d*)["'']|["''](?P<target>[^\s"'',:;)+][^\s"'']{5,})["''])'
    - '(?i:[;?&]\w*(password|pwd|secret))=|:<\w+>@|(^| )(PASS: |(?i:pass): *[\d./%]+[a-z]*\b)|\b(?i:(rail|bus|ski|lift|day|week(ly)?|month(ly)?|annual|season|travel|transit|parking|boarding|museum|city|gym) pass)\**:\** *[A-Z][A-Za-z]{1,2}[$.]?\d+([/,. \t\r]|$)|(?i:pass(word|wd|phrase|code)(_(prod|production|dev|staging|test|confirm|confirmation))?|(^|[^\nA-Za-z0-9])(pass|pw)|pwd|secret|passwort|contraseña|senha|mot de passe|密码|パスワード|пароль)(\**([ \t\xA0]*[:=：]|>)\**[ \t\xA0]*[`“]?|`\**:\** *`)([$<{\[%/(*=&~"''\\.:-]|(\+?\d{1,3}-)?\d{3}-\d{3}-\d{4}\b|[a-z.]+@[a-z-]+(\.[a-z]{2,})+\b|[A-Za-z_][\w.]*(\.[a-z_]\w*|[(\[<])|([\p{Latin}_.!-]+[?!]?|\d+-[a-z]+|[a-z_-]+[_-]v\d+|[A-Z]+(_[A-Z]+\d?)+|[a-z]+[/=|][a-z_/-]+)([ \t\r,;:)}`"''*<>]|$)|\w+://|(?P<target>[!#-&(-;=?-_a-~\p{Latin}]{5,}[!#-&(*+/-9=?-Z^_a-z~-]))'
    - '(?i:pass(word|wd|phrase)|_pass)["'']? *(=|:|is) *((["''][a-z -]*|[a-z-]*)(your|pass|here|secret|must|required)|["''](?P<target>[a-z]{3,}([ -][a-z0-9]{2,}){3,})["''])'
    - '(?i:pass(word|wd|phrase)|_pass) *(=|:|is) *([a-z-]*(your|pass|here|secret|-(to|of|in|by|and)-)|(?P<target>[a-z]{3,}(-[a-z0-9]{2,}){2,}))'
    - '(?i:(\b(pass(word|phrase|code|wort)|pwd?|contraseña|senha|mot de passe)( (for|to|on|of)( [\w.@`"''-]+){1,4}| (I|we) (use|used|set|chose)| \([\w ]{1,30}\))?( (is|was|to|ist|lautet|es|est)( now| still| just)?:?|\)?:\**|''s| ->| [→–—-])|\bpassword|, pass|-(store|key)pass)[ \xA0]|密码[是为]|パスワードは)[`"“‘''*]*([$<{\[(]|[a-z.]+@[a-z-]+(\.[a-z]{2,})+\b|[a-z]+\d+-[a-z]+ed\b|[\w.]+[(\[]|(?P<target>([A-Za-z]+[0-9!@#$%^&*+]+[A-Za-z0-9]|[0-9]+[A-Z!@#$%^&*])[!#-&(-_a-~\p{Latin}]{2,}[!#-&(+/-9<->@-_a-~-]|\p{Latin}{4,}[!@#$%^&*_]?[0-9]+[!@#$%]*)([^\n\w(]|$))'
    - '(^|[ `])(?P<target>[A-Za-z]+[0-9!@#%^&][^\s`]{3,})`? (as|is) (the|your|my) (new |temporary )?password([^\n\w ]|$| (for|to|and)\b)'
    - '(?i)\bmy (password|passcode) is (?P<target>\d{6,})\b|\bpassword\b.{0,60}\b(new|old) one is (?P<target>[a-z]+[0-9!@#%^&][^\s]{2,}[^\s.,])'
    - '(?i)pass(word|wd|code)["''] *: *(?P<target>\d{4,})\b'
    # As a variable's default, or what it is set to.
    - '((?i:_password)|_PASS)(` to `|:-)(?P<target>[A-Za-z]+[0-9!@#%^&][^\s`}]{3,})[`}]'
    # In a looser sentence, where the value has letters, a digit and a sign, or is a name with a number.
    - '(?i:\b(pass(word|phrase|code)|my pass)(,|( [a-z]+){0,6} (is|was|be|been|(set|changed) to)( [a-z]+ly)?)) [`"*]*([\w.]+@[\w-]+\.\w|(?P<target>[A-Z0-9]\w*[a-z]\w*(\d\w*[!@#$%^&]|[!@#$%^&]\w*\d)[\w!@#$%^&]*)([^\n\w(]|$))'
    - '(?i:\bpass(word|phrase) ((should|will|would|might|must|used to) be|has (always )?been|(is|was) [a-z]+ly)) [`"*]*([\w.]+@[\w-]+\.\w|(?P<target>[A-Z][a-z]{3,}\d{3,}\b[!@#$%]*)([^\n\w( ]|$| ([^a-z\n]|(and|but|or|so|since|until|before|for|from|on|at|now|when|because|if|then)\b)))'
    - '(?i:\b(is|was|isn.t|us(e|ed|ing)|chose|picked)) [`"*]*(?P<target>[A-Z0-9]\w*[a-z]\w*(\d\w*[!@#$%^&]|[!@#$%^&]\w*\d)[\w!@#$%^&]*|[A-Z][a-z]{3,}\d{3,})[`"*]* (a (good|strong|safe|secure|weak|bad)|for my) password([^\n\w ]|$| (for|to|and|or)\b)'
    # After a name for a key, where the value is not made of words.
    - '[?&](?i:x-amz-(credential|security-token))=|\b((?i:next|prev|previous|start|new_?start)_?)?([Nn]ext|[Pp]age|[Pp]agination|[Cc]ontinuation|[Ss]ync)[_-]?[Tt]oken["''\]]* *[:=] *["'']?[\w+/=.~-]+|(?i:(api|access|secret|private|auth|app|license|signing|encryption|master|account|client|subscription|admin|service)[_ -]?key(_base|-data)?|secret|token|credentials?|_auth|"auth"|_key)["''\]*]* *(=>|:=|[:=>]|: *str *=)[ *]*["''`]?((?i:your|my|example|insert|test|some)[_-][\w-]*|[\w.]*[a-z](Key|Token|Credentials)(T|Types?)?([,)]| [|=])|[A-Za-z_][\w.]*[(\[]|([A-Z]?[a-z]{2,}|[a-z]\.|[A-Z]{2,}|[A-Za-z]?\d{1,3}[_.]|[_./-]\d*)+\d{0,3}([^\n\w+/=.~-]|$)|[\d._-]+([^\n\w+/]|$)|\w+://|(/[\w.-]+){2,}\.[a-z]{2,4}\b|(?P<target>[\w+/][\w+/=.~:|!@#$%^*-]{10,}[\w+/=~-]))'
    - '(?i:secret_?key(_base)?|_secret)["'']? *[:=] *["'']([\w .-]*["'']|[$<{]|(?P<target>[^\s"'']{20,})["''])'
    - '(?i)(password|passwd|secret|_pass|token|api_?key)["''],?\s*["'']?value["'']? *[:=] *["'']([$<{\[]|[a-z_. -]*["'']|(?P<target>[^\s"'']{8,})["''])'
    # Near such a name, where letters and digits take turns as only chance makes them.
    - '(?i)[?&]x-amz-(credential|security-token)=|\b(primary|foreign|partition|sort|cache|idempotency|public) keys?\b|(keys?|secrets?|tokens?|credentials?|creds|password|\bauth|\bpat)\b(.{0,40}\b(in|at|since|by|after|before) `?[a-f0-9]{40}\b|(.{0,40}\b(commit|sha\d*|hash|id|uuid|digest|fingerprint|request|ssh-\w+)\b[^\n\w]{1,4}[\w+/=.~-]+)|.{0,50}?[ \t"''`=:>(,](?P<target>[\w+][\w+/~-]*(\d[a-z]|[a-z]\d)[\w+/~-]{3,}(\d[a-z]|[a-z]\d)[\w+/~-]{3,}(\d[a-z]|[a-z]\d)[\w+/~-]{2,}(\.[\w+/~-]{6,})*=*))'
    # Amazon's secret keys have forty characters, and nothing else to show.
    - '(^|[ \t,"''`=:|])([a-z0-9/]{40}|[A-Za-z/]{40}|[A-F0-9]{40}|0x\w+|[\w+/]*[a-z]{7}[\w+/]*|(?P<target>[A-Za-z0-9+/]{40}))([ \t\r,"''`|]|\.? |\.?$)'

    # A private key's end, and a key on the line below its name.
    - '([A-Za-z0-9+/=]{40,}\s+)+([A-Za-z0-9+/=]+\s+)?-----END[A-Z0-9 ]* PRIVATE KEY( BLOCK)?-----'
    - '(?i)public key[^\n]{0,40}$|(key|secret|token|password|credentials?)\b[^\n]{0,40}\n\s*(```\w*\s+|value: *["'']?)?(?P<target>[\w+][\w+/~-]*(\d[a-z]|[a-z]\d)[\w+/~-]{3,}(\d[a-z]|[a-z]\d)[\w+/~-]{3,}(\d[a-z]|[a-z]\d)[\w+/.~-]{2,}=*)["'']?\s*$'
    # A password that is alone on the line below its name, or in the cell beside it. It has a letter,
    # and a digit or a sign. A path, a name in code, a setting or an algorithm is none.
    - '(?i)((pass(word|wd|phrase|code|wort)|_pass|secret|contraseña|senha|mot de passe|密码|パスワード|пароль)["''*`]*(( (for|to|of|on|is|was)\b[^\n]{0,40})? ?[:：]\**( *[|>][+-]?)?| *= *\(?|>| is)?[ \t\r]*\n[\s>]*(```\w*\s+|[-*] )?|(password|passwd|secret|_pass|token|api_?key)["'']?\s+value: *)[*`"'']*(([$<{\[%/.~*=(#-][!#-&(-_a-{}~]*|[!#-&(-_a-{}~]{1,5}|[a-z]+\d*([_./-][a-z]+\d*)+|@[a-z_.]+|[a-z_.]+=[^\s=]+|[\w.]+[(\[]\S*|[\w@.-]+:\S*|(argon|pbkdf|sha|aes|base|utf|u?int|varchar)-?\d[\w-]*)|(?P<target>[!#-&(-_a-{}~]*?([a-z][!#-&(-_a-{}~]*?[\d!@#$%^&]|[\d!@#%^&][!#-&(-_a-{}~]*?[a-z])[!#-&(-_a-{}~]*?))[*`"'']*[,.}]?( +[(#].*)?[ \t\r]*$'
    - '(?i)(pass(word|wd|phrase|code|wort)|_pass|secret|contraseña|senha|mot de passe|密码|パスワード|пароль)[*`]* *\| *[*`"'']*(([$<{\[%/.~*=(#-][!#-&(-_a-{}~]*|[!#-&(-_a-{}~]{1,5}|[a-z]+\d*([_./-][a-z]+\d*)+|@[a-z_.]+|[a-z_.]+=[^\s=]+|[\w.]+[(\[]\S*|[\w@.-]+:\S*|(argon|pbkdf|sha|aes|base|utf|u?int|varchar)-?\d[\w-]*)|(?P<target>[!#-&(-_a-{}~]*?([a-z][!#-&(-_a-{}~]*?[\d!@#$%^&]|[\d!@#%^&][!#-&(-_a-{}~]*?[a-z])[!#-&(-_a-{}~]*?))[*`"'']* *(\||\r?$)'

  # The parts of a signed link. `secrets` spares them, since a reply's link has to work.
  signed_links:
    - '(?i)[?&](x-amz-(credential|security-token)|awsaccesskeyid|(x-\w+-)?signature|sig)=(([a-z_-]{0,19}|\d+)([^\n\w%.~+/=-]|$)|your|(?P<target>[\w%+/~-][^\s&"''<>`)]{6,}[\w%=+/~-]))'

  addresses:
    # Not a remote, a login to a host, a picture's size or a unit of systemd.
    - '\b(git|hg)@[\w.-]+|://[^\s/]*@[\w.-]+|\b(ssh|scp|sftp|rsync|mosh|ssh-copy-id)( +-\w+( +[^\s@-][^\s@]*)?)* +[\w.-]+@[\w.-]+|[\w.-]+@[\w.-]+:[\w.-]*[/~]|[\w.-]+@(\dx\.\w+|v?\d+\.[\dx][\w.-]*|[\w-]+\.(service|socket|timer)\b)|(?P<target>[\p{Latin}\p{Greek}\p{Cyrillic}\d]([\p{Latin}\p{Greek}\p{Cyrillic}\pM\w.%+-]|[''’]\p{Latin})*(@|＠|%40)([\pL\pM\d-]+\.)+(xn--[a-z0-9-]+|[\p{Latin}\p{Greek}\p{Cyrillic}]{2,}))'
    - '[^\PL\p{Latin}\p{Greek}\p{Cyrillic}][^\x00-\x7f\pP\pZ\pS]*@([a-z0-9-]+\.|[^\x00-\x7f\pP\pZ]+\.)+([a-z]{2,}|[^\x00-\x7f\pP\pZ]{2,})'

  phone_numbers:
    # With a country's code. A sum, a signed number and a time's offset are none.
    - '[\w)\]]\+\d[\d .-]*|[\d)] \+\d+ *[-+*/=] [\d .-]*|\+\d+(\.\d+([^\d.]|$)| +[-+*/=] +\d+)|\+\d{4}-\d\d-\d\d|\+\d{1,3}( \d{3})+\.\d\d\b|(?P<target>\+[1-9]\d{0,2}([ .\x{a0}-]?\(\d{1,4}\)[ .\x{a0}-]?\d([ .\x{a0}-]?\d){4,9}|([ .\x{a0}-]?\d){8,12}))\b'
    # North America's.
    - '(^|[^\w.+/-])(?P<target>(1[ .-])?(\([2-9]\d\d\) ?\d{3}[ .-]|[2-9]\d\d-\d{3}-|[2-9]\d\d\.\d{3}\.)\d{4})([^\w.-]|[.-]\D|[.-]?$)'
    # At home, with a leading zero.
    - '(^|[^\w.+/,:-])([1-9]\d* [\d ]+|[01 ]{9,}\b|(?P<target>0[1-9]([ .]\d\d){4}|\(?0[1-9]\d{0,2}\)?[ -]\d{3,4}[ -]\d{3,4}|0[1-9]\d{2,3}[ /]\d{6,8}))([^\w.-]|[.-]\D|[.-]?$)'
    # Any other, after a word that says what it is.
    - '(?i)(\b(tel|mobile|cell|fax|whatsapp|(call|text|ring|reach) (me|us|him|her|them)|tel[eé]fono?|téléphone|handy)\b|(^|[^i]|\wi)phone|电话|電話|手机)([ _]?(number|no|is|at|on)\b)*[ .:=："'']{0,5}(\d{4}-\d\d-\d\d|\d\d[.-]\d\d[.-]20\d\d|(?P<target>\(?\d(\)?[ .-]?\(?\d){6,13}))\b'

  card_numbers:
    # By the issuers' first digits and the check digit. Not the digits of a fraction or an id.
    - '(^|[^\n\w.+/-]|[^\n\d]\.)(\d{1,4}( \d{4}){4,}|(?P<target>(?P<luhn>(4\d{3}|5[1-5]\d\d|2[2-7]\d\d|35\d\d|6[0245]\d\d)((\p{Zs}{1,2}\d{4}){3}|( ?\p{Pd} ?\d{4}){3}|(\.\d{4}){3}|\d{12})|3[47]\d\d[ -]?\d{6}[ -]?\d{5}|3[068]\d\d[ -]\d{6}[ -]\d{4})))([^\n\w.-]|[.-][^\n\d]|[.-]?$)'

  # One of our stand-ins, where its name or its place says that such a value belongs. Elsewhere it is
  # an index, a list, a section's title or a label.
  stand_ins:
    # As a string. A comparison is none.
    - '"(name|label|title|text|placeholder|expected)": "\[key\]"|"[\w.-]+": *"(?P<target>\[key\])"'
    - '(?i)\(["'']key["''], *["'']\[key\]|(?P<target>(pass(word|wd|phrase)?|pwd?|secret|token|key(_?(id|base))?|auth\w*|credentials?|webhook\w*|dsn|identified by)(["''\]]* *(=>|:=|[:=,]|: *\w+ *=)|["'']?,?\s*["'']?value["'']? *[:=]|) *["'']+\[key\](\\n)?["''])'
    - '(?i)(mail\w*|address|user(name)?|\bto|from|\bb?cc|sender|recipient|author|owner|admin|contact)["''\]]* *(=>|:=|[:=,]|: *\w+ *=)? *["'']\[mail\]["'']'
    - '(?i)(phone|tel|mobile|fax|card|number)["''\]]* *(=>|[:=]) *["'']\[(phone|card)\]["'']'
    # In an address, a header, a command or an element.
    - '(:|//)\[key\]@[\w.-]{2}|(Bearer|(?i:authorization)\W+\w+|(?i:x-[\w-]*(key|token)):) \[key\]|(?i:[?&;][\w-]*(key|token|secret|sig(nature)?|password|pwd|auth))=\[key\]|mail=\[mail\][&"'']|\B<\[mail\]>|mailto:\[mail\]'
    - '(\b(mysql\w*|mariadb|sshpass|login)\b.* -p ?|\bcurl\b.* (-u|--user) \S+:|(--password|requirepass|login \S+ password) )\[key\]|user\.email \[mail\]'
    - '(?i)<[^<>]*(pass(word)?|secret|token|key)[^<>]*>\[key\]</|<e?mail>\[mail\]</'
    # As a private key, which ends its file or its block. A section's title does not.
    - '(?i)^\+?\[key\]\s*(\n[\w./~-]*\s*\z|\z|^\+?-----BEGIN|^\*\*\* )|<<.*\n\[key\]\n\w+$|^[ +-]*[\w.-]*(pass(word)?|secret|token|key|pem): *[|>]?-?\s*\n\s+\[key\]\s*$'
    # As a setting, and not as a list of one in code.
    - '\b[A-Z_]*[A-RT-Z]S=\[\w+\]|(?P<target>\b([A-Z][A-Z0-9_]*=\[(key|mail|phone)|\w*CARD\w*=\[card|(?i:\w*(password|token|session(id)?))=\[key)\])($|[^,)])'
    - '(?i)^[ \t+-]*((next|page|last|first)_token.*|(?P<target>([\w.-]*(pass(word|wd)?|secret|token|(api|access|secret|private|auth|app|license|signing|encryption|master|account|client)[_.-]?key(_id)?)|\S*name: \w*(pass|secret|token|key)\w*\s+value) *[:=] *\[key\]|([\w.-]*email *[:=]|(mail|contact|from|to|author|owner):) *\[mail\]|\w*phone: *\[phone\]| key: \[key\]))( +#.*)?\s*$'

  # An argument that is nothing but stand-ins, such as a message's recipient.
  bare_stand_ins: ['^\[\w+\]\s+[\w.-]+ *=|^(?P<target>(\[(mail|phone|card)\],? ?)+)$']
  # In code, this alone on a line is an index or a column's name.
  bare_key: ['^\[key\]$']

facts:
  # In a file, a line of "[mail]" is the title of a section.
  names_file: argument("file_path") != "" or argument("filePath") != "" or argument("path") != ""
  writes_stand_in: session.tool_kind in ["edit", "run"] and contains(session.tool_input, stand_ins)
  passes_stand_in: >-
    session.tool_kind in ["edit", "other"] and not names_file and (contains(session.tool_input, bare_stand_ins)
    or (session.tool_kind == "other" and contains(session.tool_input, bare_key)))

messages:
  not_written: The call was stopped, since it would put a mask's stand-in where a real value belongs.
  keep_values: >-
    Text such as [key] or [mail] stands for a value that is hidden from you, and writing it would
    destroy that value. Change only the other lines, or ask the user to fill it in.

rules:
  prompt:
    - id: mask_keys
      when: keys
      then: [scrub: {phrases: secrets, how: replace, with: "[key]", in: all}]
    - id: mask_signed_links
      when: keys
      then: [scrub: {phrases: signed_links, how: replace, with: "[key]", in: all}]
    - id: mask_emails
      when: emails
      then: [scrub: {phrases: addresses, how: replace, with: "[mail]", in: all}]
    - id: mask_cards
      when: cards
      then: [scrub: {phrases: card_numbers, how: replace, with: "[card]", in: all}]
    - id: mask_phones
      when: phones
      then: [scrub: {phrases: phone_numbers, how: replace, with: "[phone]", in: all}]
  reply:
    - id: redact_keys
      when: keys
      then: [scrub: {phrases: secrets, how: replace, with: "[key]", in: all}]
    - id: redact_cards
      when: cards
      then: [scrub: {phrases: card_numbers, how: replace, with: "[card]", in: all}]
  tool:
    - id: keep_real_values
      doc: A model that has read a masked file must not write the masks back over what they hide.
      when: (keys or emails or phones or cards) and (writes_stand_in or passes_stand_in)
      then: [request: deny_tool, say: not_written, instruct: keep_values]
