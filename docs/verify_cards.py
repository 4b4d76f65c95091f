"""Checks an export's cards against their seeds, and its hashes: python3 verify_cards.py < rounds.ndjson"""
import hashlib, hmac, itertools, json, struct, sys

def deal(ordered, seed, client_seed, first_card):
    blocks = (hmac.digest(seed, f"{client_seed}:{n}".encode(), "sha256") for n in itertools.count())
    words = (word for block in blocks for word in struct.unpack(">8I", block))
    drawn = []
    while True:  # each pass is a shoe, less the cards of this round if it is a refill
        shoe = list(ordered)
        for card in drawn[first_card:]:
            if card in shoe: shoe.remove(card)
        shoe = shoe or list(ordered)
        for i, left in enumerate(range(len(shoe), 0, -1)):
            j = i + next(word for word in words if word < 2**32 - 2**32 % left) % left
            shoe[i], shoe[j] = shoe[j], shoe[i]
            drawn.append(shoe[i])
            if len(drawn) > first_card: yield shoe[i]

def is_fair(r):
    shoe, rules, seed = r["shoe"], r["table"]["rules"], bytes.fromhex(r["shoe"]["serverSeed"])
    ranks = "A23456789JQK" if rules.get("variant") == "spanish-21" else "A23456789TJQK"
    deck, decks = [rank + suit for suit in "CDHS" for rank in ranks], rules["decks"]
    hole = next((e["card"] for e in r["events"] if e["type"] == "hole-card-revealed"), None)  # none in Double Exposure
    cards = [e.get("card", hole) for e in r["events"] if e["type"] in ("card", "dealer-card", "hole-card-dealt")]
    if not (cards and 1 <= decks <= 8 and 0 <= shoe["firstCard"] < len(deck) * decks): return False
    fair = list(itertools.islice(deal(deck * decks, seed, shoe["clientSeed"], shoe["firstCard"]), len(cards)))
    return hashlib.sha256(seed).hexdigest() == shoe["serverSeedHash"] and cards == fair

def hash_of(r):
    covered = {**r, "shoe": dict(r["shoe"])}
    del covered["hash"], covered["shoe"]["serverSeed"]
    for label in ("currency", "brand"): covered.pop(label, None)
    return hashlib.sha256(json.dumps(covered, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()).hexdigest()

checked = skipped = 0
for number, line in enumerate(sys.stdin.buffer, 1):
    try:
        r = json.loads(line)
        version = r.get("formatVersion", 1)
        if version > 3: sys.exit(f"line {number} is in format {version}; update blackjack for a newer script")
        if not r["shoe"]["serverSeed"] or r["stacked"]: skipped += 1
        elif is_fair(r): checked += 1
        else: sys.exit(f"round {r['id']} fails")
        if hash_of(r) != r["hash"]: sys.exit(f"round {r['id']} has changed: its hash does not cover it")
    except Exception as error:
        sys.exit(f"line {number} is not a round of the NDJSON export ({type(error).__name__}: {error})")
left_out = f"{skipped} pending or stacked rounds were left out."
if not checked: sys.exit(f"Nothing was checked: no round has a revealed seed and shuffled cards. {left_out}")
print(f"The cards of {checked} rounds are the shuffle's. {left_out}")
