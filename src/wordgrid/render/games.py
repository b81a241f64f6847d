"""A round's scores and a daily puzzle's answers, in a terminal."""

from collections.abc import Iterable

from click import style

from wordgrid.lexicon.rude import all_rude_words
from wordgrid.lexicon.word_list import WordList
from wordgrid.model.rules import Rules
from wordgrid.play.checking import Reason
from wordgrid.play.daily import Answers
from wordgrid.play.rounds import Player, Round
from wordgrid.render.columns import Lines, room
from wordgrid.render.terminal import board_view, describe, notes, totals
from wordgrid.search.results import Match
from wordgrid.system.errors import listing, plural, printable

_MOST_MISSED = 10
_MOST_ANSWERS = 1000
_REASONS = {
    Reason.SHARED: "Shared",
    Reason.REPEATED: "Repeated",
    Reason.TOO_SHORT: "Too short",
    Reason.NOT_ON_BOARD: "Not on the board",
    Reason.NOT_A_WORD: "Not in the list",
}


def round_view(played: Round, chosen: WordList) -> Lines:
    board, rules = played.solution.board, played.solution.rules
    ranked = sorted(played.players, key=lambda player: -player.score)
    facts = {
        "Rules": describe(rules, board),
        "List": chosen.described(rules),
        "Board": totals(len(played.solution.matches), played.solution.score),
    }
    lines = board_view(board, rules, _outcome(ranked), facts)
    for player in ranked:
        lines += ["", *_player_view(player)]
    return [*lines, "", *_missed_view(played, chosen)]


def _player_view(player: Player) -> Lines:
    scored = [f"{word} {points:,}" for word, points, reason in player.words if not reason]
    details = [("Scored", printable(", ".join(scored)))]
    for reason, label in _REASONS.items():
        refused = [each.word for each in player.words if each.reason is reason]
        details.append((label, printable(", ".join(refused))))
    heading = style(f"{printable(player.name)}: {plural(player.score, 'point')}", bold=True)
    return [heading, *(f"  {line}" for line in notes(details, room() - 2))]


def _missed_view(played: Round, chosen: WordList) -> Lines:
    board, rules = played.solution.board, played.solution.rules
    # Nobody asked for the whole list, so a family is not shown its rude words.
    rude = all_rude_words(rules, board.tiles)
    missed = [match for match in played.missed if match.word not in rude]
    rare = chosen.rare(rules, [match.word for match in missed])
    missed.sort(key=lambda match: match.word in rare)
    near = [match for match in missed if match.word in played.near][:_MOST_MISSED]
    others = [match for match in missed if match not in near][:_MOST_MISSED]

    def starred(match: Match) -> str:
        return match.word + "*" * (match.word in rare)

    near_misses = ", ".join(f"{starred(each)} ({played.near[each.word]})" for each in near)
    best = ", ".join(f"{starred(each)} {each.points:,}" for each in others)
    rest = ("Also missed", best) if near else ("Everyone missed", best or "nothing")
    lines = notes([("Missed by one tile", near_misses), rest], room())
    if any(match.word in rare for match in near + others):
        lines.append(style("* rare: not in the list common", dim=True))
    return lines


def _outcome(ranked: list[Player]) -> str:
    best = [printable(player.name) for player in ranked if player.score == ranked[0].score]
    points = plural(ranked[0].score, "point")
    if len(ranked) == 1:
        return points
    if len(best) == 1:
        return f"{best[0]} wins with {points}"
    return f"A tie at {points}: {', '.join(best)}"


def answers_view(daily: Answers, rules: Rules) -> Lines:
    def words(matches: Iterable[Match]) -> str:
        return listing([daily.written(match.word) for match in matches], _MOST_ANSWERS, " ")

    def counts(rows: list[list[int]]) -> str:
        return " / ".join(" ".join(map(str, row)) for row in rows)

    headline = f"{len(daily.required):,} required, {len(daily.bonus):,} bonus"
    facts = {"Difficulty": f"{daily.difficulty:.2f}"}
    listed = [
        ("Board", str(daily.board)),
        ("Starts", counts(daily.starts)),
        ("Uses", counts(daily.uses)),
        ("Required", words(daily.required)),
        ("Bonus", words(daily.bonus)),
    ]
    return [*board_view(daily.board, rules, headline, facts), *notes(listed, room()), ""]
