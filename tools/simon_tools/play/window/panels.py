"""The words and figures: around the station, or beside the Simon Sorry! board."""

from simon_tools.common.facts import COLOR_NAMES, PAD_NAMES, lines
from simon_tools.common.palette import RGB, Point, mix
from simon_tools.play.captions import Captions, Pilot
from simon_tools.play.seating import SEATS
from simon_tools.play.tabletop import Phase, Tabletop
from simon_tools.play.window.board_view import rocket
from simon_tools.play.window.lettering import heading, keycap, plate, row, text
from simon_tools.play.window.paint import BRIGHT, DANGER, DARK, EDGE, GOLD, MUTED, Painting, painted
from simon_tools.play.window.stage import Picture, Stage
from simon_tools.play.window.station import Legends
from simon_tools.sorry import board

_WIDTH = 1140  # of the dashboard
_LONGEST_TITLE = 48  # in letters
_SIDE_X, _SIDE_WIDTH = 972, 396  # of the scoreboard
_CLICKS = {
    lines.SORRY: "Click a rival to take its place.",
    lines.SWITCH: "Click two rockets to swap them.",
}


def draw_dashboard(stage: Stage, captions: Captions) -> None:
    title = captions.title[:_LONGEST_TITLE] + "…" * (len(captions.title) > _LONGEST_TITLE)
    top = heading(title or " ", 33, _WIDTH)
    if captions.mistake:
        mistake = text(captions.mistake, 19, room=(_WIDTH - 40, 80))
        top = plate((_WIDTH, 0), 18, mistake, (0, 20), edge=DANGER, opacity=0.95)
    stage.put(text(captions.notice, 14, GOLD, room=(_WIDTH, 24)), (600, 14))
    stage.put(top, (600, 50 if captions.progress else 74))
    if captions.progress:
        stage.put(row(*map(_figure, captions.progress.items()), gap=14), (600, 103))
    stage.put(_caption(captions.words, 32, (_WIDTH, 58)), (600, 650))
    stage.put(text(captions.hint, 18, MUTED, room=(_WIDTH, 33)), (600, 688))
    for pad, x in enumerate((301, 899)):
        has_turn = pad == captions.turn
        stage.put(_nameplate(PAD_NAMES[pad], captions.pilots.get(pad), has_turn), (x, 602))


def _caption(words: str, size: float, room: Point) -> Picture:
    return text(words, size, GOLD if words.startswith("[") else BRIGHT, bold=True, room=room)


def _figure(figure: tuple[str, str]) -> Picture:
    words = row(text(figure[0], 18, MUTED), text(figure[1], 27, GOLD, bold=True), gap=12)
    return plate((156, 44), 22, words, (40, 0), opacity=0.8)


def _nameplate(side: str, pilot: Pilot | None, has_turn: bool) -> Picture:
    ink, edge = (BRIGHT, GOLD) if has_turn else (MUTED, EDGE)
    parts = [text(side + "'s turn" * has_turn, 18, ink, bold=has_turn)]
    if pilot:
        parts.append(text(pilot.name, 18, GOLD, bold=True))
    if pilot and pilot.lives:
        parts.append(row(*[_heart()] * pilot.lives, gap=2))
    return plate((0, 34), 17, row(*parts, gap=16), (36, 0), edge=edge, opacity=0.9)


@painted(26, 26)
def _heart(art: Painting) -> None:
    art.x = abs(art.x)
    art.fill(art.polygon([(0, -3), (9.4, 0.6), (0, 10.6), (-9.4, 0.6)]), DANGER)
    art.fill(art.disk(6, (5.2, -3.6)), DANGER)


def draw_scoreboard(stage: Stage, table: Tabletop, captions: Captions, legends: Legends) -> None:
    """Who plays, who is home, and what to do next."""
    is_called = table.phase in (Phase.CHOOSING, Phase.NO_MOVE)
    standing = table.call.words if table.call and is_called else ""
    if table.phase is Phase.PATTERN:
        standing = lines.COLOR[table.player].words
    words = captions.words or standing
    answers = [f"{COLOR_NAMES[b].capitalize()}: {w}" for b, w in captions.answers.items() if b < 4]
    advice = captions.urgent_hint or "\n".join(answers) or next_step(table)
    stage.put(heading(lines.SIMON_SORRY.words, 27), (_SIDE_X, 48))
    stage.put(plate((_SIDE_WIDTH, 196), 18, opacity=0.7), (_SIDE_X, 190))
    stage.put(_caption(words, 33, (_SIDE_WIDTH - 40, 58)), (_SIDE_X, 138))
    stage.put(text(advice, 18, room=(_SIDE_WIDTH - 40, 0)), (_SIDE_X, 222 if words else 190))
    for index, color in enumerate(board.CLOCKWISE):
        opacity = 1 if color in table.players or table.phase is Phase.JOINING else 0.3
        left = _SIDE_X - _SIDE_WIDTH / 2, 350 + 82 * index
        _draw_player(stage.within(left, opacity=opacity), color, table, legends)
    stage.put(text(captions.tip, 13, MUTED, room=(280, 0)), (_SIDE_X, 658))
    stage.put(text(captions.notice, 13, GOLD, room=(_SIDE_WIDTH, 0)), (_SIDE_X, 693))


def _draw_player(stage: Stage, color: int, table: Tabletop, legends: Legends) -> None:
    has_joined = color in table.players
    is_up = has_joined and (color == table.player or table.phase is Phase.JOINING)
    ink, edge = (mix(RGB[color], DARK, 0.68), RGB[color]) if is_up else (DARK, EDGE)
    stage.put(plate((_SIDE_WIDTH, 70), 18, ink=ink, edge=edge, opacity=0.8), (_SIDE_WIDTH / 2, 0))
    stage.within((40, 0), 1.5).put(rocket(color))
    stage.put(text(COLOR_NAMES[color].capitalize(), 21, bold=True), (76, 0), "midleft")
    for seat in SEATS:
        if seat.color == color:
            stage.put(keycap(legends[seat.button][0], 28), (196 + 34 * seat.pad, 0))
    if has_joined:
        home = board.PAWNS_EACH - table.referee.pawns_out(color) if table.referee else 0
        stage.put(text(f"{home} of {board.PAWNS_EACH} home", 16, GOLD if home else MUTED), (324, 0))
    elif table.phase is Phase.JOINING:
        stage.put(text("to join", 16, MUTED), (288, 0))


def next_step(table: Tabletop) -> str:
    color = COLOR_NAMES[table.player]
    if table.referee and table.refused is not None:
        count = table.referee.pawns_out(table.refused)
        rockets = f"{count} rocket" + "s" * (count > 1)
        name = COLOR_NAMES[table.refused].capitalize()
        return f"No win yet!\n{name} has {rockets} still to bring home."
    if table.referee and table.referee.winner is not None and table.phase is not Phase.OVER:
        return f"All home!\nHold {COLOR_NAMES[table.referee.winner]} until the toy cheers."
    if table.phase is Phase.CHOOSING:
        click = _CLICKS.get(table.call, "Click a marked rocket to move it.")
        return click + "\nOr use the arrow keys and Enter."
    if table.phase is Phase.JOINING and len(table.players) < 2:
        return "Everyone press a color.\nIt takes two to four players."
    return {
        Phase.JOINING: "Everyone press a color.\nThe game starts in a moment.",
        Phase.PATTERN: f"Press {color}, then watch the pattern and repeat it.",
        Phase.MISSED: f"A slip: {color} stays put.",
        Phase.NO_MOVE: f"No rocket can do that.\nPress {color} to end the turn.",
        Phase.MOVED: f"Press {color} to end the turn.",
    }.get(table.phase, "")
