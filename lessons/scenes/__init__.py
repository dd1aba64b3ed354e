"""Scenes: each gives one step kind its data and its picture."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from notmagic.lessons.errors import LevelError, ModelMissingError, NotmagicError, in_plain_words, quoted, suggest
from notmagic.lessons.levels.catalog import StepSpec

if TYPE_CHECKING:
    from notmagic.lessons.step import Step

# kind -> scene -> class. They are named, not imported, so that a level loads only what it plays.
SCENES = {
    "rule": {
        "own-rule": "own.written.OwnRule",
        "sealed": "layers.sealed.SealedLayer",
        "hidden": "layers.hidden.HiddenLayer",
        "age-row": "layers.age.AgeRow",
        "age-formula": "layers.age.AgeFormula",
    },
    "answer": {
        "own-questions": "own.written.OwnQuestions",
        "age-predictions": "layers.age.AgePredictions",
        "two-layers": "layers.gender.TwoLayers",
        "all-the-data": "layers.measuring.AllTheData",
        "mean-error": "layers.shirts.MeanError",
        "be-a-neuron": "neurons.neuron.BeANeuron",
        "settle": "neurons.trust.Settle",
        "which-way": "neurons.downhill.WhichWay",
        "boast": "neurons.boasting.Boast",
        "collapse": "neurons.collapse.Collapse",
        "miles": "words.geography.miles.Miles",
        "tally": "words.tallies.Tally",
        "surprise": "words.tallies.Surprise",
        "doubling": "words.coordinates.Doubling",
        "nearest-word": "words.blanks.NearestWord",
        "flat-map-lies": "words.real_map.FlatMapLies",
        "word-sums": "words.arithmetic.WordSums",
        "roll": "language.dice.RollTheDie",
        "trained-head": "language.attention.TrainedHead",
    },
    "choose": {
        "own-features": "own.tables.OwnFeatures",
        "features": "layers.features.WhichFeatures",
        "assemble": "layers.assembling.Assemble",
        "shirt-order": "layers.shirts.ShirtOrder",
        "zoom-out": "neurons.scale.zooming.ZoomOut",
        "coordinates": "words.coordinates.OwnCoordinates",
    },
    "carry": {
        "five-students": "layers.learning.carrying.CarryBack",
    },
    "measure": {
        "mirrored-layers": "layers.slimming.mirror.MirroredLayers",
        "find-the-pair": "layers.slimming.pairing.FindThePair",
        "prune": "layers.slimming.pruning.Prune",
        "taller-team": "layers.teams.TallerTeam",
        "survey": "layers.measuring.Survey",
        "read-the-sign": "neurons.scale.signs.ReadTheSign",
        "feed-the-sign": "neurons.scale.signs.FeedTheSign",
    },
    "train": {
        "backwards": "layers.learning.backwards.RunBackwards",
        "one-weight": "neurons.downhill.OneWeight",
        "repair": "neurons.boasting.Repair",
        "either-or": "neurons.bend.EitherOr",
        "overfit": "neurons.unseen.Overfit",
        "stop-in-time": "neurons.unseen.StopInTime",
        "transformer": "language.studying.Study",
        "fine-tune": "language.chatbot.FineTune",
    },
    "tune": {
        "own-line": "own.tables.OwnLine",
        "gender-rules": "layers.gender.GenderRules",
        "merge-layers": "layers.slimming.merging.MergeLayers",
        "one-student": "layers.learning.forcing.OneStudent",
        "share-the-cure": "layers.learning.sharing.ShareTheCure",
        "opinion": "neurons.neuron.Opinion",
        "trust": "neurons.trust.ShareTrust",
        "race": "neurons.twelve_weights.Race",
        "copy-committee": "neurons.collapse.CopyCommittee",
        "four-corners": "neurons.bend.FourCorners",
        "boys": "neurons.bend.BoysNeuron",
        "drone": "words.geography.drones.Drone",
        "lost-drone": "words.geography.drones.LostDrone",
        "change-units": "words.units.ChangeUnits",
        "die": "language.dice.LoadTheDie",
        "attention": "language.attention.ShareAttention",
        "steer-attention": "language.steering.SteerAttention",
        "twelve-weights": "neurons.twelve_weights.TwelveWeights",
    },
    "place": {
        "shared-sentences": "words.shared_sentences.SharedSentences",
        "bay": "words.geography.places.BayPins",
        "buried-box": "words.geography.miles.BuriedBox",
        "real-words": "words.real_map.RealWords",
    },
    "write": {
        "pull-together": "words.tallies.PullTogether",
        "break-it": "words.blanks.BreakIt",
        "same-last-word": "words.blanks.SameLastWord",
        "analogies": "words.arithmetic.Analogies",
        "jobs": "words.arithmetic.Jobs",
        "secret-word": "words.hunt.SecretWord",
        "own-words": "language.tokens.OwnWords",
        "predict-gpt": "language.real_gpt.PredictGpt",
        "steer": "language.real_gpt.Steer",
        "capitals": "language.real_gpt.Capitals",
        "reword": "language.talking.Reword",
        "make-it-up": "language.talking.MakeItUp",
    },
    "route": {"deliveries": "words.geography.deliveries.Deliveries"},
    "merge": {"pairs": "language.tokens.MergePairs"},
    "bet": {"next-word": "language.betting.NextWord"},
    "prefer": {"manners": "language.chatbot.Prefer"},
}


def scene_class(kind: str, scene: str) -> "type[Step[Any]]":
    if kind not in SCENES:
        raise LevelError(f"There is no step kind called {quoted(kind)}. {suggest(kind, SCENES)}")
    if scene not in SCENES[kind]:
        raise LevelError(f"The kind {kind} has no scene {quoted(scene)}. {suggest(scene, SCENES[kind])}")
    module, _, name = SCENES[kind][scene].rpartition(".")
    found: type[Step[Any]] = getattr(import_module(f"{__name__}.{module}"), name)
    return found


def build_step(spec: StepSpec, seed: int, number: int) -> "Step[Any]":
    scene = scene_class(spec.kind, spec.scene)
    try:
        options = msgspec.convert(spec.options, scene.Options)
    except msgspec.ValidationError as error:
        raise LevelError(f"options: {in_plain_words(error, known=scene.Options.__struct_fields__)}") from None
    try:
        return scene(options, np.random.default_rng([seed, number]))
    except ModelMissingError:
        raise
    except NotmagicError as error:
        raise LevelError(str(error)) from None
    except (
        ArithmeticError,
        LookupError,
        ValueError,
    ) as error:  # a pack's options can be wrong in more ways than are foreseen
        raise LevelError(f"these options do not work together ({type(error).__name__}: {error})") from error
