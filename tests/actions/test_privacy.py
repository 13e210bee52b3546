"""The privacy pack's patterns, and what every guard sees through. Secrets are drawn at random."""

import json
import random
import string

import pytest

from support import shipped

CHANCE = random.Random(7)
DEEP = ">" * 120


def draw(length, letters=string.ascii_letters + string.digits):
    return "".join(CHANCE.choices(letters, k=length))


def mask(text):
    return shipped("privacy").session().prompt(text).prompt


KEY, HEX = f"sk-{draw(32)}", draw(32, "0123456789abcdef")
BODY = "\n".join([draw(64), draw(64), draw(10) + "=="])
PEM = f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----"
SECRETS = [
    ("_{}_ and __{}__", KEY),
    ("Is {}. valid?", f"sk-{draw(20)}.{draw(16)}"),
    ("密钥是{}。", KEY),
    ("git clone https://{}@github.com/a/b.git", f"ghp_{draw(36)}"),
    ("id,secret\n[key],{}\n", draw(19) + "/" + draw(20)),
    ("aws_access_key_id = {}", "AKIA" + draw(16, string.ascii_uppercase)),
    ('curl -H "Authorization: Bearer {}" localhost', draw(30)),
    ("Authorization: Basic {}", draw(22) + "=="),
    ("x-api-key: {}", HEX),
    ("backup_{} is the file", KEY),
    ("{{'password': {}}}", "48211937"),
    ('{{"auths": {{"ghcr.io": {{"auth": "{}"}}}}}}', "ZGVwbG95OlMzY3JldCF4eXo="),
    ("Cookie: theme=dark; sessionid={}; lang=en", draw(32)),
    ("It is {}, I think", f"eyJ{draw(20)}.eyJ{draw(40)}.{draw(43)}"),
    ("postgres://app:{}@db.example.org:5432/shop", "p@ss/W0rd#1"),
    ("redis://:{}@localhost:6379", "hunter22"),
    ("https://example.org/v1?api_key={}&page=2", HEX),
    ("Server=db;User Id=sa;Password={};Encrypt=true", "Tr0ub4dor&3"),
    ("AccountName=a;AccountKey={};EndpointSuffix=b", draw(86) + "=="),
    ("DB_PASSWORD={}\nDB_PORT=5432", "x9!Lq;2#vP"),
    ("password: {}", "correct-horse-battery-staple"),
    ('passphrase = "{}"', "correct horse battery staple"),
    ("connect(user='me', password='{}')", "Summer2024"),
    ("<password>{}</password>", "Summer2024!"),
    ("My password is {}, is it strong?", "Tr0ub4dor&3"),
    ("Password (temporary): {}, or use `{}` as the password", "Xk9#mQ2vLp"),
    ("密码是{}。Password for admin: {}", "Xk9#mQ2vLp"),
    ("smtp.login('ann', '{}')\ndbPass = '{}'", "Xk9#mQ2vLp"),
    ('password = "{}"', "$uper$ecret99"),
    ("password: {}", "!Qäz2wsx#"),
    ("The password I use is {}", "Summer2024!"),
    ("{} is my password", "Summer2024!"),
    ("My password was {} and the new one is {}", "Winter2025!"),
    ("my password is {}", "83749201"),
    ("my password is {} and it is too weak", "Marmalade!742"),
    ("Mein Passwort lautet {}, aber es geht nicht", "Nebelkrähe_58!"),
    ("The password that I got from IT was {}.", "Qw3rty!9x"),
    ("My password, {}, stopped working", "Marmalade!742"),
    ("My password used to be {}", "Monkey123"),
    ("Is {} a good password?", "Tr0ub4dor&3"),
    ("I use {} for my password.", "Monkey123"),
    ("mysql -u root -p{} shop", "S3cret!x"),
    ("curl -u admin:{} localhost", "S3cret!x"),
    ("SECRET_KEY = '{}'", f"django-insecure-{draw(9)}(^*{draw(20)})"),
    ("the token they sent me was {} but it fails", draw(40)),
    ("Here is the key:\n\n{}\n\nWhy does it fail?", draw(40)),
    ("- name: DB_PASSWORD\n  value: {}", "S3cret!xyz"),
    ("Use this:\n\n```\n{}\n```\n\nThen log in.", PEM),
    ("{}\n\nIt was cut off.", PEM.rpartition("\n")[0]),
    ("The end was:\n{}", PEM.partition("\n")[2]),
    ('"private_key": "{}\\n",', PEM.replace("\n", "\\n")),
    ('{{"log": "one\\n{}', KEY),
    (DEEP + " {}", KEY),
]


@pytest.mark.parametrize(("place", "secret"), SECRETS, ids=range(len(SECRETS)))
def test_a_secret_is_masked_whole_and_nothing_else_is(place, secret):
    assert mask(place.format(secret, secret)) == place.format("[key]", "[key]")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ask o'brien+x@mail.example.co.uk.", "Ask [mail]."),
        ("<иван@пример.рф> 用户@例子.广告", "<[mail]> [mail]"),
        ("请发到jane@example.com谢谢", "请发到[mail]谢谢"),
        ("jane@example.com: hello", "[mail]: hello"),
        ("(415) 555-0132, 415.555.0132 or +1 (415) 555-0132.", "[phone], [phone] or [phone]."),
        ("+4915123456789, 06 12 34 56 78, 020 7946 0000", "[phone], [phone], [phone]"),
        ("phone: 4155550132", "phone: [phone]"),
        ("3782 822463 10005 or 5555555555554444.", "[card] or [card]."),
        ("4111\xa01111\xa01111\xa01111", "[card]"),
        ("4111 - 1111 - 1111 - 1111 or 4111.1111.1111.1111", "[card] or [card]"),
        ("4111 1111 1111 1111 12/27", "[card] 12/27"),
        ("4242424242424241 4242424242424242", "4242424242424241 [card]"),
    ],
)
def test_personal_data_is_masked_whole(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "git@code.example.org:team/shop.git, ssh -p 22 me@host.example.org, me@a.example.org:/srv",
        "logo@2x.png react@18.2.0 getty@tty1.service",
        "5+123456789 - 4 and 5 +123456789 - 4 and x = +0.123456789",
        "2024-05-06T07:08:09+02:00, 192.168.100.1000, 1715000000000000, 0.4444444444444444",
        "password = input('Password: ')\npassword: str\npassword VARCHAR(255)\npassword = self.pw2",
        'api_key = os.environ["API_KEY"]\nAPI_KEY=your-api-key-here\ntoken = get_token(user1)',
        "postgres://user:password@localhost:5432/db and http://localhost:3000/@me",
        "Authorization: Bearer $TOKEN, or Bearer YOUR_ACCESS_TOKEN. Use Bearer authentication.",
        "pip install sk-learn-compatible-api; max_tokens: 4096; commit " + "3f2a" * 10,
        f"The auth bug came in {'3f2a' * 10}, with primary key {HEX}",
        "-----BEGIN RSA PRIVATE KEY----- is how it starts.",
        "api_key=settings.S3_API_KEY\ndef sign(private_key: ed25519.Ed25519PrivateKey, data):",
        "headers[AUTHORIZATION] = await self._encode(a)\npassword (bool, optional): Hide it.",
        "socks5://<username>:<password>@proxy-host, iPhone 15 128 256 512, +1 234 567.89",
        "Rail pass: US$299\nBoarding pass: BA2490, seat 14C.",
        "--- PASS: TestLogin2 (0.00s)\nTests pass: 1234/1234\nThe password is base64-encoded.",
        "Password: 8-character minimum\n\n| Secret | Pass |\n|-|-|\n| `AWS_S3_KEY` | 120/120 |",
        "Your password is end-to-end encrypted. To reset your password: Settings>Security",
        "Is Office365 a good password manager? I forgot my password for Windows11!",
        "Give User123 a strong password. How do I ask Office365 for my password?",
        "The password must be Windows1252 encoded. The passphrase should be Curve25519 derived.",
        "The password should be SHA256 hashed. The password reset portal is Office365.",
        "I returned the phone 03-15-2024, and asked by phone 2024-03-15.",
        "Order 4111 1111 1111 1112, parcel 5555555555554445, part 3782-822463-10006",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert mask(text) == text


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("ascii_only", [True, False])
def test_nested_json_is_masked_and_stays_valid(depth, ascii_only):
    def nest(value):
        for _ in range(depth):
            value = {"inner": json.dumps(value, ensure_ascii=ascii_only)}
        return json.dumps(value, ensure_ascii=ascii_only)

    def unnest(text):
        for _ in range(depth):
            text = json.loads(text)["inner"]
        return json.loads(text)

    given = {"log": f"a\n{KEY}\nzoë@example.org", "card": 4111111111111111, "password": "S3cret!x"}
    wanted = {"log": "a\n[key]\n[mail]", "card": "[card]", "password": "[key]"}
    assert unnest(mask(nest(given))) == wanted
    assert unnest(mask(f"See: {nest(given)}").removeprefix("See: ")) == wanted
    plainly = shipped("privacy").session().guard(nest(given))
    assert unnest(plainly) == wanted | {"log": "a\n[key]\nzoë@example.org"}


@pytest.mark.parametrize(
    "file",
    [
        f"PORT=80\nOPENAI_API_KEY={KEY}\n",
        "db:\n  password: S3cret!xyz\n  port: 5432\n",
        json.dumps({"token": KEY, "debug": True}),
        PEM,
        "<password>Summer2024!</password>",
        "url = 'postgres://app:hunter22@db/shop'",
        "[user]\n\temail = jane@example.com\n",
        json.dumps({"private_key": PEM + "\n"}),
        "define('DB_PASSWORD', 'S3cret!xyz');",
        "Server=db;Password=S3cret!xyz;",
        f"url = https://{KEY}@example.org/a.git",
        "- name: DB_PASSWORD\n  value: S3cret!xyz",
        "mysql -u root -pS3cret!xyz shop",
        json.dumps({"openai": KEY}),
        f"//registry.example.org/:_authToken={KEY}",
    ],
)
def test_a_masked_file_is_not_written_back(file):
    session = shipped("privacy").session()
    calls = [("Write", {"content": mask(file)}), ("Bash", f"cat > f <<E\n{mask(file)}\nE")]
    assert all(session.event("tool", name, tool_input=given).denies_tool for name, given in calls)
    assert not session.event("tool", "Write", tool_input={"content": file}).denies_tool


@pytest.mark.parametrize(
    "code",
    [
        "token = cache[key]\nqueryKey: [key]\nkeys = [key]\nuseEffect(f, [key])\n[mail]\nport=25",
        "mail = [mail]\nsort_key = [key]\nfind(ID=[key])\n[key]\nname = a",
        'assert shown == "[key]"\n<input placeholder="[phone]"> Press <kbd>[key]</kbd>',
        'prefix = "[mail]"\nadd(metavar="[key]")\nunique_key = [key]\nARGS=[key]\n<dt>[key]</dt>',
        'key = [key]\nlog("key", "[key]")\nif not key:\n    [key]\n.option("--token [key]")',
        "GET /items?sort=[key]\nSELECT\n[key]\nFROM t",
    ],
)
def test_code_that_only_looks_masked_is_written(code):
    session = shipped("privacy").session()
    assert not session.event("tool", "Write", tool_input={"content": code}).denies_tool


def test_text_that_cannot_be_parsed_leaves_the_masks_on():
    session = shipped("privacy").session()
    session.prompt(f"{DEEP} {KEY}")
    assert session.masked(f"{DEEP} {KEY}") == f"{DEEP} [key]"
    assert KEY not in json.dumps(session.state)


@pytest.mark.parametrize("size", [1, 7, 50])
def test_a_reply_streams_until_a_private_key_begins(size):
    draft = (
        f"One is {KEY}.\n\nTwo.\n\nThree.\n\n{PEM.replace(chr(10), chr(10) * 2)}\n\nFour.\n\nFive."
    )
    stream = shipped("privacy").session().stream()
    sent = "".join(stream.feed(draft[at : at + size]) for at in range(0, len(draft), size))
    assert sent.startswith("One is [key].\n\nTwo.")
    assert sent + stream.close() == "One is [key].\n\nTwo.\n\nThree.\n\n[key]\n\nFour.\n\nFive."
    assert BODY[:8] not in sent


@pytest.mark.parametrize(
    "place",
    [
        "Password:\n{0}",
        "__Password__:\r\n`{0}`",
        "Your password for the shop is:\n\n```text\n{0}\n```",
        "```yaml\ndb:\n  password: >-\n    {0}\n  port: 1\n```",
        "```yaml\n- name: DB_PASSWORD\n  value: {0}\n```",
        "| User | **Password** |\n|---|---|\n| ann1234 | {0} |\n| bob5678 | `{0}` |",
        "| Field | Value |\n|---|---|\n| Password | {0} |\n| Host | db1234 |",
        '```csv\nname,password,role\n"Lee, A",{0},admin1\nbob,"{0}",dev\n```',
        "Change the password:\n\n```\n./reset2.sh\n```\n\nPassword:\n  type: string",
        "| Name | Type |\n|---|---|\n| password | varchar(255) |\n| secret | Argon2id |",
    ],
)
def test_a_password_under_its_name_is_redacted_whole_and_streamed(place):
    draft, wanted = (f"One.\n\n{place.format(x)}\n\nTwo.\n\nEnd." for x in ("Tr0ub4&x", "[key]"))
    stream = shipped("privacy").session().stream()
    assert "".join(map(stream.feed, draft)) + stream.close() == wanted
    assert shipped("privacy").session().reply(draft).text == mask(draft) == wanted


def test_a_reply_that_only_speaks_of_a_password_flows():
    stream = shipped("privacy").session().stream()
    sent = "".join(map(stream.feed, "Password:\n\nIt is not shown.\n\nAsk for it.\n\nThe end."))
    assert sent.endswith("Ask for it.")


def test_json_in_a_fence_streams_as_it_is_redacted_whole():
    draft = '```json\n{\n"card": 4111111111111111,\n"a": 1,\n\n"b": 2\n}\n```\n\nDone.'
    stream = shipped("privacy").session().stream()
    shown = "".join(map(stream.feed, draft)) + stream.close()
    assert shown == draft.replace("4111111111111111", '"[card]"')


@pytest.mark.parametrize(
    ("prompt", "inputs"),
    [("intent: answer jane@example.com", {}), ("Hi", {"intent": "answer jane@example.com"})],
)
def test_an_intent_is_masked_before_any_rule_reads_it(prompt, inputs):
    session = shipped("answer_first", "privacy").session()
    outcome = session.prompt(prompt, **inputs)
    assert session.state["intent"] == "answer [mail]"
    assert "jane@" not in json.dumps([session.state, outcome.instructions, outcome.text])


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        (f"\x1b[31m{KEY} is set", "\x1b[31m[key] is set"),
        (f"\x1b[1;31msk-\x1b[m\x1b[K{KEY[3:]} is set", "\x1b[1;31m[key] is set"),
        (f'{{"out": "\\u001b[32m{KEY}"}}', '{"out": "\\u001b[32m[key]"}'),
        (f"b'\\x00{KEY}'", "b'\\x00[key]'"),
        (KEY.replace("-", "\\-"), "[key]"),
        (f"Bearer%20{KEY}", "Bearer%20[key]"),
    ],
    ids=range(6),
)
def test_a_colour_or_an_escape_hides_no_key(text, masked):
    stream = shipped("privacy").session().stream()
    assert mask(text) == "".join(map(stream.feed, text)) + stream.close() == masked


def test_a_value_beside_a_secrets_name_is_masked():
    pairs = '{"name": "DB_PASSWORD", "value": "%s"} <add key="ApiKey" value="%s"/>'
    assert mask(pairs % ("S3cret!xyz", "S3cret!xyz")) == pairs % ("[key]", "[key]")
    assert "S3cret" not in shipped("privacy").session().guard(pairs % (("S3cret!xyz",) * 2))


@pytest.mark.parametrize(
    ("tool", "arguments", "is_stopped"),
    [
        ("send_email", {"to": "[mail]", "subject": "Re: the report"}, True),
        ("login", {"user": "ann", "password": "[key]"}, True),
        ("charge", {"card_number": "[card]", "amount": 5}, True),
        ("send_email", {"to": "team", "body": "It shows [mail] there."}, False),
        ("Edit", {"file_path": "app.ini", "old_string": "[mail]", "new_string": "[smtp]"}, False),
    ],
)
def test_a_stand_in_is_no_argument(tool, arguments, is_stopped):
    session = shipped("privacy").session()
    assert session.event("tool", tool, tool_input=arguments).denies_tool == is_stopped


@pytest.mark.parametrize("contact", ["1-800-555-0199", "help@shop.com"])
def test_where_to_reset_a_password_is_no_password(contact):
    session, draft = shipped("privacy").session(), f"Reset your password: {contact}"
    session.prompt("How?")
    assert session.reply(draft).text == draft


@pytest.mark.parametrize("name", ["next_page_token", "nextToken", "continuationToken"])
def test_a_token_for_the_next_page_is_no_secret(name):
    result = f'{{"{name}": "CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA"}}'
    assert shipped("privacy").session().prompt(result).prompt == result


def test_an_outcome_can_be_logged():
    assert "hunter22" not in repr(shipped("privacy").session().reply("DB_PASSWORD=hunter22"))


@pytest.mark.parametrize("place", ["<password>%s</password>", "The password for `ci` is `%s`."])
def test_a_password_in_xml_or_after_a_quoted_login_is_masked(place):
    assert shipped("privacy").session().prompt(place % "Xk29fLq81zPw").prompt == place % "[key]"


def test_an_intent_from_before_the_masks_reaches_no_model():
    before = shipped("answer_first").session()
    before.prompt("intent: change DB_PASSWORD=hunter22")
    told = shipped("answer_first", "privacy").session(before.state).prompt("Go on").instructions
    assert "DB_PASSWORD=[key]" in told[-1]


@pytest.mark.parametrize(
    "place", ["FB_PAGE_TOKEN=%s", '{"next_token": "", "api_key": "%s"}', "PAGE_TOKEN=\nAPI_KEY=%s"]
)
def test_a_page_token_shelters_no_secret(place):
    masked = shipped("privacy").session().prompt(place % "hTqzRwLkPmXvNbGs7Kd").prompt
    assert masked == place % "[key]"


@pytest.mark.parametrize(
    "query",
    [
        "X-Amz-Credential={id}%2Fs3&X-Amz-Security-Token={token}&X-Amz-Signature={signature}",
        "AWSAccessKeyId={id}&Signature={signature}&Expires=1767225600",
        "X-Goog-Expires=900&X-Goog-Signature={signature}",
        "sv=2024-08-04&sr=b&sp=r&rsct=image/png&sig={signature}",
    ],
)
def test_a_signed_link_works_in_a_reply_and_is_masked_in_a_prompt(query):
    parts = {"id": "ASIA" + "Q7" * 8, "token": f"IQoJb3JpZ2lu{HEX}", "signature": HEX * 2}
    draft = f"Get [it](https://example.org/a.pdf?{query.format(**parts)}) now.\n\nUse {KEY}."
    stream = shipped("privacy").session().stream()
    assert "".join(map(stream.feed, draft)) + stream.close() == draft.replace(KEY, "[key]")
    assert not any(part in mask(draft) for part in parts.values())


@pytest.mark.parametrize("query", ["ss=b&srt=sco&sig=%s", "Signature=a1&api_key=%s"])
def test_a_link_shelters_no_key_to_an_account(query):
    draft = f"https://example.org/?{query}"
    assert shipped("privacy").session().reply(draft % HEX).text == draft % "[key]"


@pytest.mark.parametrize(
    "place",
    [
        "- **`DB_PASSWORD`**: `{}`",
        "Set `DB_PASSWORD` to `{}`.",
        "curl \\\n  -u bob:{} \\\n  https://example.org",
        "mysql \\\n  -p{}",
        "password:\t{}",
        "my password is\u00a0“{}”",
        'const password: string = "{}";',
        "DB_PASSWORD_PROD={}",
    ],
)
def test_a_password_is_masked_however_its_name_is_typed(place):
    assert mask(place.format("Xk9mQ2vL7p")) == place.format("[key]")


@pytest.mark.parametrize(
    "code",
    [
        "docker run --name mongodb -p 27017:27017 mongo:7",
        "mkdir mongo && mkdir -p data/db1",
        "curl https://example.org | docker run -u 1000:1000 app",
        "'password_confirmation' => 'required|same:password'",
        "ssl_key = /etc/ssl/private/example2024.key",
    ],
)
def test_a_port_a_path_or_a_rule_is_no_password(code):
    assert mask(code) == code
