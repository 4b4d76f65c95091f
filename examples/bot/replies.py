"""Puts the service's answers into lines that are safe to post in a chat."""

import re

from service import Json, Refusal

HELP = (
    "Commands: deal (or deal 500), hit, stand, double, split, insurance, decline, "
    "daily, top (or top net), join (or join and a name), help."
)
AWAY = "The dealer is not answering. Try again soon: deal shows any hand that is still open."
NO_HAND = "You have no hand. Say deal."

SUITS = str.maketrans({"T": "10", "S": "♠", "H": "♥", "D": "♦", "C": "♣"})
# Mentions, markup, links, and commands for other bots.
MARKUP = re.compile(r"[@#<>*_~`|\[\]\\]|(?<=:)/(?=/)|^[!/]")
TO_FULL_WIDTH = ord("＠") - ord("@")


def plain(text: str, most: int = 40) -> str:
    """Text that somebody else chose, on one line, with harmless look-alikes for what a chat would act on."""
    shown = "".join(char if char.isprintable() else " " for char in text[:most]).strip()
    return MARKUP.sub(lambda found: chr(ord(found[0]) + TO_FULL_WIDTH), shown)


def cards(hand: Json) -> str:
    return f"{' '.join(hand['cards']).translate(SUITS)} ({hand['total']})"


def choices(actions: list[str]) -> str:
    return f"Say {' or '.join(actions).replace('decline-insurance', 'decline')}."


def table(session: Json) -> str:
    played = session["round"]
    seat = played["seats"][0]
    hands = [f"{cards(hand)} {hand['outcome'] or ''}".strip() for hand in seat["hands"]]
    line = f"You: {', '.join(hands)}. Dealer: {cards(played['dealer'])}."
    if played["phase"] != "settled":
        if len(hands) > 1:
            ids = [hand["id"] for hand in seat["hands"]]
            line += f" Hand {ids.index(played['turn']['hand']) + 1} is to play."
        return f"{line} {choices(session['legalActions'])}"
    line += f" Net {seat['net']:+,}."
    if session["tournamentId"]:
        left = session["roundsLeft"] if session["status"] == "open" else 0
        return f"{line} Tournament chips: {session['balance']:,}. Rounds left: {left}."
    return f"{line} Chips: {session['balance']:,}."


def leaderboard(by: str, board: Json) -> str:
    rows = [f"{row['rank']}. {plain(row['name'])} {row['value']:,}" for row in board["data"]]
    own = board["player"]
    rank = f"Your rank is {own['rank']}, with {own['value']:,}." if own else "You have no rank yet."
    return f"Top by {by}: {'; '.join(rows) or 'nobody'}. {rank}"


def refused(refusal: Refusal) -> str:
    problem = refusal.problem
    if refusal.code == "illegal-action":
        return f"Not now. {choices(problem['legalActions'])}"
    if refusal.code == "insufficient-funds":
        return f"That takes {problem['needed']:,} chips, and you have {problem['balance']:,}."
    return plain(problem["detail"], 300)
