import random

from pacekeeper.workbench.report.packing import pack


def test_a_text_that_comes_again_far_away_takes_no_more_room():
    chance = random.Random(1)
    texts = [chance.randbytes(500).hex() for _ in range(100)]
    draft = "".join(f'<p><span class="folded">{text}</span></p>' for text in texts)
    fold = "".join(f"<p>{text}</p>" for text in texts)
    once, twice = (len("".join(pack(chunks))) for chunks in ([draft], [draft + fold, draft]))
    assert twice < once * 1.02
