"""A blackjack bot for a chat. It reads `member: command` lines, prints a reply to each, and keeps no state."""

from __future__ import annotations

import re
import secrets
import sys
import unicodedata
from datetime import datetime, timezone
from io import TextIOWrapper
from urllib.parse import urlencode

import replies
from replies import plain
from service import TABLE, Away, Json, Member, Refusal, call

DAILY_CHIPS = 1000
MEASURES = ("balance", "net", "wagered", "rounds")
ACTIONS = (
    *("hit", "stand", "double", "split", "insurance", "decline-insurance", "even-money"),
    *("surrender", "decline-surrender", "rescue", "switch", "decline-switch"),
)
ALIASES = {"double-down": "double", "insure": "insurance", "decline": "decline-insurance"}


def open_sessions(member: Member) -> list[Json]:
    """Oldest first."""
    sessions: list[Json] = member.call("GET", "/sessions?status=open&shared=false&limit=200")["data"]
    return sessions[::-1]


def with_hand(sessions: list[Json]) -> Json | None:
    return next((session for session in sessions if session["legalActions"]), None)


def bet(member: Member, session: Json, amount: int | None) -> str:
    if amount is None:
        amount = member.call("GET", f"/tables/{session['tableId']}")["minBet"]
    body = {"bets": [{"amount": amount}], "clientSeed": secrets.token_hex(16)}
    return replies.table(member.call("POST", f"/sessions/{session['id']}/bets", body))


def deal(member: Member, stake: str) -> str:
    if not re.fullmatch(r"|[1-9]\d{0,14}|[1-9]\d{0,2}(,\d{3}){1,4}", stake):
        return "Give the bet in whole chips, such as deal 500."
    amount = int(stake.replace(",", "")) if stake else None
    sessions = open_sessions(member)
    if unfinished := with_hand(sessions):
        return f"Finish this hand first. {replies.table(unfinished)}"
    # An entry's session closes when its rounds are used, and takes no bet before the start.
    for entry in (session for session in sessions if session["tournamentId"]):
        try:
            return f"Tournament round. {bet(member, entry, amount)}"
        except Refusal as refusal:
            if refusal.code != "tournament-not-open":
                raise
    return bet(member, member.call("POST", "/sessions", {"tableId": TABLE, "resume": True}), amount)


def act(member: Member, action: str) -> str:
    try:
        return replies.table(member.call("POST", "/sessions/current/actions", {"action": action}))
    except Refusal as refusal:
        if refusal.code not in ("not-found", "no-round"):
            raise
    # The member may have left a hand open in another session.
    if session := with_hand(open_sessions(member)):
        return replies.table(member.call("POST", f"/sessions/{session['id']}/actions", {"action": action}))
    return replies.NO_HAND


def today() -> str:
    return datetime.now(timezone.utc).date().isoformat()


def daily(member: Member, _: str) -> str:
    player = member.call("GET", "/players/me")
    if not player["sandbox"]:
        return "Your chips are live, and daily gives only play chips."
    # The service keeps a transfer's key for good, so it is what remembers the day.
    once = f"daily:{player['id']}:{today()}"
    grant = {"type": "grant", "amount": DAILY_CHIPS, "reference": "daily"}
    try:
        entry = call("POST", f"/players/{player['id']}/transfers", grant, once=once)
        if not entry["replayed"]:
            return f"Here are {DAILY_CHIPS:,} chips. Chips: {entry['balanceAfter']:,}."
    except Refusal as refusal:
        # DAILY_CHIPS was changed since today's grant.
        if refusal.code != "idempotency-key-reused":
            raise
    return "Today's chips are paid. There are more at 00:00 UTC."


def top(member: Member, measure: str) -> str:
    by = measure.lower() or MEASURES[0]
    if by not in MEASURES:
        return f"Say top and one of {', '.join(MEASURES)}."
    player = member.call("GET", "/players/me")
    peers = {field: player[field] for field in ("sandbox", "currency", "brand") if player[field]}
    query = urlencode({"by": by, "limit": 5, "playerId": player["id"], **peers})
    return replies.leaderboard(by, call("GET", f"/leaderboard?{query}"))


def is_called(tournament: Json, name: str) -> bool:
    """By its id, its name, or its name as a reply showed it."""
    names = (tournament["id"], tournament["name"], plain(tournament["name"]))
    return name.casefold() in (tidy(each).casefold() for each in names)


def join(member: Member, name: str) -> str:
    running, scheduled = (
        member.call("GET", f"/tournaments?status={status}&limit=200")["data"]
        for status in ("running", "scheduled")
    )
    offered = running + scheduled
    meant = [each for each in offered if is_called(each, name)][:1] if name else running or scheduled
    if len(meant) != 1:
        names = ", ".join(plain(each["name"]) for each in offered[:10])
        return f"Say join and one of: {names}." if offered else "No tournament is open."

    tournament = meant[0]
    title = plain(tournament["name"])
    try:
        entry = member.call("POST", f"/tournaments/{tournament['id']}/entries", {})
    except Refusal as refusal:
        if refusal.code != "already-exists":
            raise
        return f"You have already entered {title}."
    start = f"It starts at {tournament['startsAt'][:16].replace('T', ' ')} UTC."
    return (
        f"You are in {title}, for a fee of {tournament['entryFee']:,}. Tournament chips: {entry['chips']:,}. "
        f"Rounds: {entry['roundsLeft']}. {'Say deal.' if tournament in running else start}"
    )


COMMANDS = {"deal": deal, "daily": daily, "top": top, "join": join}


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def answer(member_id: str, text: str, name: str = "") -> str:
    """The reply to one command. `name` is what the leaderboard will call a new member."""
    member = Member(member_id, tidy(name) or member_id)
    command = tidy(text).lstrip("!/")
    word, _, rest = command.partition(" ")
    action = command.lower().replace(" ", "-")
    action = ALIASES.get(action, action)
    try:
        if action in ACTIONS:
            return act(member, action)
        if word.lower() in COMMANDS:
            return COMMANDS[word.lower()](member, rest)
    except Refusal as refusal:
        return replies.refused(refusal)
    except Away:
        return replies.AWAY
    return replies.HELP if action == "help" else f"I do not know that one. {replies.HELP}"


def answer_line(line: str) -> str:
    if "\N{REPLACEMENT CHARACTER}" in line:
        return "That line is not UTF-8."
    # An id may hold colons, as in `discord:123`. The first one before a space ends it, else the last one.
    parts = re.fullmatch(r"(.+?):\s(.*)", line) or re.fullmatch(r"(.+):(.*)", line)
    if not parts:
        return "Write member: command, such as ann: deal."
    member_id = unicodedata.normalize("NFC", parts[1].strip())
    return f"{plain(member_id)}: {answer(member_id, parts[2])}"


def main() -> None:
    # Only a line feed ends a line, so a stray carriage return cannot start one in another member's name.
    lines = TextIOWrapper(sys.stdin.buffer, "utf-8", errors="replace", newline="\n")
    out = TextIOWrapper(sys.stdout.buffer, "utf-8")
    for line in lines:
        if text := line.lstrip("\N{BYTE ORDER MARK}").strip():
            print(answer_line(text), file=out, flush=True)


if __name__ == "__main__":
    main()
