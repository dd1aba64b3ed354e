import pytest

from notmagic.lessons.play.game import Game
from notmagic.lessons.play.review import review
from notmagic.lessons.play.session import Session
from notmagic.tui.screens.shell import Shell
from support.player import Player, winning_keys


def win(player):
    for key in winning_keys(player.shell):
        player.press(key)
        assert not player.canvas.clipped, player.text


def test_a_review_brings_back_mistakes_with_new_numbers_and_resumes(course, progress):
    game = Game(course.level("hidden-layer"), progress, seed=1)
    game.play("check")
    player = Player(course, progress, "t-shirts")
    player.type("7")  # a slip too, but these five students never change
    win(player)
    assert "The hidden layer, again." in player.press("enter")
    assert (len(player.session.level.steps), player.session.seed != 1) == (1, True)
    player.press("enter")
    returning = Player(course, progress)
    assert "Review · Layers, once more" in returning.text
    assert "tries 1" in returning.text
    win(returning)
    assert "Be a neuron" in returning.press("enter")


def test_with_no_mistakes_there_is_no_review(course, progress):
    player = Player(course, progress, "t-shirts")
    win(player)
    assert "Neurons 1/9" in player.press("enter")


def test_any_step_fits_the_screen_when_it_is_reviewed(course, progress):
    for name in course.reviews:
        for level in course.reviews[name].levels:
            Game(course.level(level), progress, seed=1).play("hint")
        shell = Shell(course, progress)
        shell.play(name)
        assert len(shell.screen.game.level.steps) == 3
        assert not shell.draw(80, 24).clipped


@pytest.mark.parametrize("seed", range(12))
def test_a_review_never_has_the_answers_of_the_first_time(course, progress, seed):
    first = Game(course.level("count-sentences"), progress, 1)
    first.play("hint")
    again = Session(review(course, progress, "review.3"), seed)
    assert list(again.solution()) != list(first.session.solution())
