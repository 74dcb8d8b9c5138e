from pathlib import Path

import pygame
import pytest

from pacman.activities.play import Play
from pacman.activities.playback import Playback
from pacman.game.layout import parse_maze
from pacman.game.replay import load_replay
from pacman.game.world import Pacman
from pacman.views.screens.play import PlayScreen
from pacman.views.screens.replay import ReplayScreen
from pacman.views.sounds import samples
from pacman.views.theme import BACKGROUND, GOLD

ROUND = 1 / Pacman.steps_a_second + 1e-9
JUNCTION = "%%%%%%%\n%%%.%%%\n%P   .%\n%%%%%%%"
CORRIDOR = "%%%%%%%%\n%P.....%\n%%%%%%%%"


@pytest.fixture
def play(sit_at):
    return lambda rows: sit_at(PlayScreen(Play(Pacman(parse_maze(rows)))))


def pacman(user):
    return user.activity.world.state.pacman


def test_nothing_moves_until_the_first_key(play):
    user = play(CORRIDOR).wait(5)
    assert "Ready?" in user.words
    assert not user.activity.last_game.rounds


@pytest.mark.parametrize(("east", "north"), [("right", "up"), ("d", "w")])
def test_a_turn_pressed_early_is_taken_at_the_junction(play, east, north):
    user = play(JUNCTION).press(east).wait(ROUND / 2).press(north).wait(2.2 * ROUND, frames=6)
    assert [each.move for each in user.activity.last_game.rounds] == ["E", "E", "N"]


def test_pacman_is_drawn_between_cells(play):
    user = play(CORRIDOR).press("right")
    places = []
    for _ in range(3):
        surface = user.wait(ROUND / 4).image.subsurface(0, 60, 640, 240)
        places.append(pygame.mask.from_threshold(surface, (255, 214, 64), (2, 2, 2)).centroid()[0])
    assert len(user.activity.last_game.rounds) == 1
    assert places[0] + 3 < places[1] < places[2] - 3


def test_pause_single_step_and_speed(play):
    user = play(CORRIDOR).press("right", "space").wait(1, frames=3)
    assert (pacman(user), user.reading("speed")) == ((1, 1), "paused")
    assert pacman(user.press(".").wait(1, frames=3)) == (2, 1)
    user.press("space", "=").wait(0.9 * ROUND)
    assert (pacman(user), user.reading("speed")) == ((4, 1), "2×")


def test_a_win_then_a_restart_keeps_the_best_score(play):
    user = play(CORRIDOR).press("right").wait(2, frames=4)
    assert "You win!" in user.words
    assert user.reading("score") == "545"
    user.press("r")
    assert (user.reading("score"), user.reading("best"), pacman(user)) == ("0", "545", (1, 1))


def test_a_loss_has_its_own_screen(play):
    assert "Caught!" in play("%%%%%%\n%P G.%\n%%%%%%").press("right").wait(3, frames=6).words


def test_saving_never_overwrites_and_the_game_loads_again(play):
    Path("game-1.json").write_text("mine")
    user = play(CORRIDOR).press("right").wait(2, frames=4).press("r", "ctrl+s")
    assert "Saved game-2.json" in user.words
    assert Path("game-1.json").read_text() == "mine"
    assert load_replay(Path("game-2.json")).end.won


def test_a_key_on_screen_is_also_a_button(play):
    user = play(CORRIDOR).resize(900, 700)
    assert user.click(user.zone("Space").center).reading("speed") == "paused"


@pytest.mark.parametrize(
    "event", [pygame.Event(pygame.QUIT), pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)]
)
def test_the_loop_ends_when_asked(play, monkeypatch, event):
    user = play(CORRIDOR)
    monkeypatch.setattr(user.window, "close", lambda: None)
    pygame.event.post(event)
    user.window.run()
    assert user.activity.closed


@pytest.fixture
def replay(play, sit_at):
    return sit_at(
        ReplayScreen(Playback(play(CORRIDOR).press("right").wait(2, frames=2).activity.last_game, "a game"))
    )


def test_a_replay_plays_to_its_end_and_then_backward(replay):
    assert "round 5 of 5" in replay.wait(2, frames=2).words
    assert "Pacman won" in replay.words
    assert "round 3 of 5" in replay.press("b").wait(2 * ROUND).words
    assert "round 0 of 5" in replay.wait(2, frames=2).words


def test_scrubbing_back_shows_the_very_same_picture(replay):
    first = replay.press("right", "right").pixels()
    assert replay.reading("score") == "18"
    assert replay.press("end").pixels() != first
    assert replay.press("left", "left", "left").pixels() == first
    assert replay.press("home").slide("start", 0.4).pixels() == first


@pytest.mark.parametrize(
    ("east", "restart", "save"),
    [
        (("в", "D"), ("к", "R"), ("ы", "S")),
        (("d", "D"), ("r", "R"), ("s", "S")),
        (("e", "D"), ("r", "O"), ("s", "SEMICOLON")),
    ],
    ids=["Russian", "US", "Dvorak"],
)
def test_keys_work_on_any_layout(play, east, restart, save):
    user = play(CORRIDOR).key(pygame.KEYDOWN, *east).wait(ROUND)
    assert pacman(user) != (1, 1)
    assert pacman(user.key(pygame.KEYDOWN, *restart)) == (1, 1)
    assert "Saved game-1.json" in user.key(pygame.KEYDOWN, *save, mod=pygame.KMOD_LCTRL).words


def test_on_azerty_the_key_in_the_place_of_a_moves_west(play):
    assert pacman(play("%%%%%%\n%.. P%\n%%%%%%").key(pygame.KEYDOWN, "q", "A").wait(ROUND / 2)) == (3, 1)


def test_a_touch_steers_pacman_toward_it(play):
    user = play(CORRIDOR)
    assert pacman(user.click(user.zone("maze").inflate(-9, 0).midright).wait(ROUND / 2)) == (2, 1)


@pytest.mark.parametrize("keys", ["", "x"], ids=["usual", "large text"])
@pytest.mark.parametrize("row", range(5))
def test_the_banner_never_covers_pacman(play, row, keys):
    rows = ["%     %"] * 5
    rows[row] = "% P.  %"
    user = play("\n".join(["%" * 7, *rows, "%" * 7])).press(*keys, "right").wait(2, frames=3)
    assert "You win!" in user.words
    x, y = user.canvas.players[0].center
    for dy in (-0.4, 0.4):
        assert (
            user.image.get_at(user.canvas.pixel((x, y + dy * user.canvas.players[0].height)))[:3] == GOLD.dark
        )


def test_sounds_are_played_until_they_are_muted(play, monkeypatch):
    heard = []
    monkeypatch.setattr("pacman.views.desktop.window.Speaker.play", lambda _, sound: heard.append(sound))
    user = play(CORRIDOR).press("right").wait(2, frames=4)
    assert heard[-1] == samples("won")
    assert len(heard) == 5
    user.press("m", "r", "right").wait(2, frames=4)
    assert len(heard) == 5


def test_a_game_needs_no_audio_device(play, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    assert "You win!" in play(CORRIDOR).press("right").wait(2, frames=4).words
    assert not pygame.mixer.get_init()


def test_the_light_theme_and_large_text(play):
    user = play(CORRIDOR)
    usual = user.canvas.scale
    assert user.press("l", "x").image.get_at((2, 2))[:3] == BACKGROUND.light
    assert user.canvas.scale == 1.25 * usual
