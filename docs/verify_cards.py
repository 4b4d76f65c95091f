"""Checks the cards of an export against their seeds: python3 verify_cards.py < rounds.ndjson"""
import hashlib, hmac, itertools, json, struct, sys

def deal(decks, seed, client_seed, first_card):
    blocks = (hmac.digest(seed, f"{client_seed}:{n}".encode(), "sha256") for n in itertools.count())
    words = (word for block in blocks for word in struct.unpack(">8I", block))
    ordered, drawn = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"] * decks, []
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

rounds = (r for r in map(json.loads, sys.stdin) if r["shoe"]["serverSeed"] and not r["stacked"])
count = 0
for count, r in enumerate(rounds, 1):
    shoe, seed = r["shoe"], bytes.fromhex(r["shoe"]["serverSeed"])
    hole = next(e["card"] for e in r["events"] if e["type"] == "hole-card-revealed")
    cards = [e.get("card", hole) for e in r["events"] if e["type"] in ("card", "dealer-card", "hole-card-dealt")]
    fair = list(itertools.islice(deal(r["table"]["rules"]["decks"], seed, shoe["clientSeed"], shoe["firstCard"]), len(cards)))
    if hashlib.sha256(seed).hexdigest() != shoe["serverSeedHash"] or cards != fair: sys.exit(f"round {r['id']} fails")
print(f"The cards of {count} rounds are the shuffle's.")
