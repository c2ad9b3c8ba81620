import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simon_tools.common.facts import layout, lines
from simon_tools.sorry import board
from simon_tools.sorry.board import ENTRY, HOME, SAFETY, START, Kind
from simon_tools.sorry.referee import Pawn, Referee, is_call

GREEN, RED, YELLOW, BLUE = layout.COLORS
G1, G2, G3 = (Pawn(GREEN, number) for number in range(3))
R1, R2, R3 = (Pawn(RED, number) for number in range(3))
B1 = Pawn(BLUE, 0)
WAY = board.ROUTE[GREEN]
SLIDE = board.SLIDE[GREEN]
TRIANGLE = WAY.index(SLIDE[0])
CALLS = [lines.move(spaces) for spaces in range(1, 9)] + [lines.SORRY, lines.SWITCH]


def game(places):
    return Referee(layout.COLORS, places)


def moves_of(referee, call, *pawns):
    """Green's legal moves that take just these pawns on a journey."""
    moves = referee.legal_moves(GREEN, call)
    return [move for move in moves if {way.pawn for way in move.journeys} == set(pawns)]


def changes(places, call, *pawns):
    """Where pawns stand that are elsewhere after green's one such move."""
    referee = game(places)
    before = dict(referee.places)
    (move,) = moves_of(referee, call, *pawns)
    referee.apply(move)
    return {pawn: space for pawn, space in referee.places.items() if space is not before[pawn]}


@pytest.mark.parametrize("spaces", range(1, 9))
def test_number_takes_a_pawn_out_of_start(spaces):
    assert changes({}, lines.move(spaces), G1) == {G1: board.TRACK[spaces - 1]}


def test_occupied_spaces_count_and_are_left_alone():
    places = {G1: WAY[2], G2: WAY[3], R1: WAY[4]}
    assert changes(places, lines.move(3), G1) == {G1: WAY[5]}


def test_stopping_on_a_rival_sends_it_to_start():
    assert changes({R1: WAY[3]}, lines.move(3), G1) == {G1: WAY[3], R1: START[RED]}


@pytest.mark.parametrize("taken", [WAY[4], SLIDE[0], SAFETY[GREEN][1]])
def test_stopping_on_your_own_pawn_is_not_legal(taken):
    referee = game({G1: WAY[WAY.index(taken) - 2], G2: taken})
    assert not moves_of(referee, lines.move(2), G1)
    assert moves_of(referee, lines.move(3), G1)


def test_space_is_free_once_its_pawn_has_left():
    referee = game({R1: WAY[3]})
    referee.apply(referee.legal_moves(RED, lines.move(1))[0])
    (move,) = referee.legal_moves(GREEN, lines.move(3))
    assert move.bumps == ()


def test_number_offers_each_pawn_that_can_move_and_no_way_to_pass():
    moves = game({G1: WAY[2], G2: WAY[3]}).legal_moves(GREEN, lines.move(1))
    assert [[way.pawn for way in move.journeys] for move in moves] == [[G2], [G3]]


def test_pawn_at_home_moves_no_more():
    assert not moves_of(game({G1: HOME[GREEN]}), lines.move(1), G1)


def test_own_slide_sweeps_every_pawn_on_it_and_no_other():
    beyond = WAY[TRIANGLE + len(SLIDE)]
    places = {G1: WAY[TRIANGLE - 2], R1: SLIDE[0], G2: SLIDE[1], B1: SLIDE[-1]}
    places |= {R2: WAY[TRIANGLE - 1], R3: beyond}
    swept = {R1: START[RED], G2: START[GREEN], B1: START[BLUE]}
    assert changes(places, lines.move(2), G1) == {G1: SLIDE[-1], **swept}


def test_slide_may_end_where_your_own_pawn_stood():
    places = {G1: WAY[TRIANGLE - 1], G2: SLIDE[-1]}
    assert changes(places, lines.move(1), G1) == {G1: SLIDE[-1], G2: START[GREEN]}


@pytest.mark.parametrize("space", [board.SLIDE[RED][0], SLIDE[1]])
def test_no_ride_from_a_rivals_triangle_or_past_your_own(space):
    assert changes({G1: WAY[WAY.index(space) - 2]}, lines.move(2), G1) == {G1: space}


def test_move_tells_the_path():
    referee = game({G1: WAY[TRIANGLE - 2], R1: SLIDE[1]})
    (move,) = moves_of(referee, lines.move(2), G1)
    assert move.journeys == ((G1, WAY[TRIANGLE - 2], (WAY[TRIANGLE - 1], SLIDE[0]), SLIDE[1:]),)
    assert move.bumps == ((R1, SLIDE[1], (START[RED],), ()),)
    assert str(move) == "green 1 slides from track 8 to track 13; red 1 returns to start"


def test_pawn_turns_in_at_its_own_entry():
    before_entry = WAY[WAY.index(ENTRY[GREEN]) - 1]
    assert changes({G1: before_entry}, lines.move(3), G1) == {G1: SAFETY[GREEN][1]}


def test_pawn_passes_a_rivals_entry():
    assert changes({G1: ENTRY[RED]}, lines.move(1), G1) == {G1: board.LAUNCH[RED]}


@pytest.mark.parametrize("call", [lines.move(1), lines.move(8)])
def test_spare_steps_at_home_are_dropped_and_home_is_shared(call):
    assert changes({G1: SAFETY[GREEN][2], G2: HOME[GREEN]}, call, G1) == {G1: HOME[GREEN]}


def test_third_pawn_home_wins_and_ends_the_game():
    referee = game({G1: HOME[GREEN], G2: HOME[GREEN], G3: SAFETY[GREEN][2]})
    assert referee.winner is None
    referee.apply(*referee.legal_moves(GREEN, lines.move(1)))
    assert referee.winner == GREEN
    assert referee.legal_moves(RED, lines.move(1)) == ()


def test_sorry_offers_each_rival_on_the_track_and_no_other_pawn():
    places = {G2: WAY[1], R1: WAY[5], B1: WAY[20], R2: SAFETY[RED][0], R3: HOME[RED]}
    assert [move.bumps[0].pawn for move in game(places).legal_moves(GREEN, lines.SORRY)] == [R1, B1]


def test_sorry_replaces_the_rival_and_does_not_slide():
    assert changes({R1: SLIDE[0]}, lines.SORRY, G1) == {G1: SLIDE[0], R1: START[RED]}


def test_sorry_needs_a_rival_on_the_track():
    assert game({G2: WAY[1], R1: SAFETY[RED][0]}).legal_moves(GREEN, lines.SORRY) == ()


def test_sorry_needs_a_pawn_in_start():
    places = {G1: WAY[1], G2: WAY[2], G3: HOME[GREEN], R1: WAY[5]}
    assert game(places).legal_moves(GREEN, lines.SORRY) == ()


def test_switch_offers_any_two_pawns_on_the_track():
    referee = game({G1: WAY[1], R1: WAY[5], B1: WAY[20], G2: SAFETY[GREEN][0]})
    pairs = [
        {way.pawn for way in move.journeys} for move in referee.legal_moves(GREEN, lines.SWITCH)
    ]
    assert pairs == [{G1, R1}, {G1, B1}, {R1, B1}]


def test_switched_pawns_do_not_slide():
    red_triangle = board.SLIDE[RED][0]
    places = {G1: red_triangle, R1: SLIDE[0]}
    assert changes(places, lines.SWITCH, G1, R1) == {G1: SLIDE[0], R1: red_triangle}


def test_switch_needs_two_pawns_on_the_track():
    assert game({G1: WAY[1], R1: SAFETY[RED][0]}).legal_moves(GREEN, lines.SWITCH) == ()


def test_move_made_stale_by_another_is_refused_and_changes_nothing():
    referee = game({})
    (move,) = referee.legal_moves(GREEN, lines.move(2))
    referee.apply(move)
    before = dict(referee.places)
    with pytest.raises(ValueError, match="Not a legal move now: green 1 goes"):
        referee.apply(move)
    assert referee.places == before


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Referee([GREEN, GREEN]), "two to four"),
        (lambda: Referee([GREEN, RED, 7]), "two to four"),
        (lambda: Referee([GREEN, RED], {B1: WAY[1]}), "blue 1 is not in this game"),
        (lambda: Referee([GREEN, RED]).legal_moves(BLUE, lines.SORRY), "not in this game"),
        (lambda: game({G1: WAY[1], R1: WAY[1]}), "red 1 cannot stand on track 1"),
        (lambda: game({G1: SAFETY[RED][0]}), "green 1 cannot stand on red safety 1"),
        (lambda: game({}).legal_moves(GREEN, lines.FIRE), "'Fire!' is not a call"),
    ],
)
def test_nonsense_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def test_calls_are_told_from_other_words():
    assert all(map(is_call, CALLS))
    assert not is_call(lines.SIMON_SORRY)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.sets(st.sampled_from(layout.COLORS), min_size=2), st.randoms(use_true_random=True))
def test_no_pawn_is_ever_lost_or_shares_a_space(colors, random):
    referee = Referee(colors)
    pawns = {Pawn(color, number) for color in colors for number in range(3)}
    for _ in range(200):
        moves = referee.legal_moves(random.choice(referee.colors), random.choice(CALLS))
        if not moves:
            continue
        move, before = random.choice(moves), dict(referee.places)
        referee.apply(move)
        assert all(before[way.pawn] is way.origin for way in move.journeys + move.bumps)
        told = {way.pawn: way.destination for way in move.journeys + move.bumps}
        assert referee.places == before | told
        assert set(referee.places) == pawns
        assert all(space in board.ROUTE[pawn.color] for pawn, space in referee.places.items())
        single = [s for s in referee.places.values() if s.kind in (Kind.TRACK, Kind.SAFETY)]
        assert len(set(single)) == len(single)
