"""The reader of saved agents: any value comes back as it was, and any file loads or is refused."""

import json
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from contextlib import suppress
from enum import Enum
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from pacman import load_agent, make_agent, make_world, save_agent
from pacman.core import Transition
from pacman.errors import InputError
from pacman.saving import resume

WORLD = make_world("tiny")
Mood = Enum("Mood", "calm wild")


class Holder:
    def __init__(self, value=None):
        self.value = value

    def rich(self):
        flat, start = np.arange(6.0), WORLD.start
        self.value = {
            "layers": [flat, flat[2:].reshape(2, 2).T, np.float32(2), np.ones((2, 3), order="F")],
            "chance": [Random(1), np.random.default_rng(1), np.random.RandomState(1)],
            "odd": (2**70, float("inf"), range(3), Mood.wild, deque([1], 4), {1}, SimpleNamespace(a=1)),
            "table": defaultdict(lambda: self, {start: Transition(start, "N", 1, start, ())}),
            "more": [Counter("aab"), self.rich, start.maze, WORLD, Holder(flat)],
        }
        return self


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("saved") / "agent.json"


def again(holder, file):
    file.unlink(missing_ok=True)
    save_agent(file, holder, WORLD)
    return load_agent(file, Holder(), WORLD)


atoms = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5)
keys = st.recursive(atoms | st.just(WORLD.start), lambda inner: st.tuples(inner, inner), max_leaves=3)
numbers = arrays(st.sampled_from("?bHiefdD"), array_shapes(min_dims=0, min_side=0, max_side=3))


def containers(inner):
    lists, tables = st.lists(inner, max_size=3), st.dictionaries(keys, inner, max_size=3)
    others = (
        lists.map(tuple),
        lists.map(deque),
        tables.map(OrderedDict),
        tables.map(lambda t: defaultdict(list, t)),
    )
    return st.one_of(lists, tables, *others)


@given(st.recursive(keys | numbers | numbers.map(np.transpose), containers, max_leaves=8))
def test_any_value_comes_back_as_it_was(file, value):
    with np.printoptions(floatmode="unique"):
        assert repr(again(Holder(value), file).value) == repr(value)


@pytest.mark.parametrize("stored", [False, True])
def test_what_was_shared_is_still_shared(root, file, stored):
    before, sample = Holder().rich(), root / "tests/data/saved-agents/every-form.json"
    after = load_agent(sample, Holder(), WORLD) if stored else again(before, file)
    flat, view, _, columns = after.value["layers"]
    flat += 1
    assert view.tolist() == [[3, 5], [4, 6]] and columns.flags.f_contiguous
    assert after.value["more"][-1].value is flat
    assert after.value["table"]["new"] is after is after.value["more"][1].__self__
    assert after.value["odd"] == before.value["odd"]
    assert [rng.random() for rng in after.value["chance"]] == [rng.random() for rng in before.value["chance"]]


def places(data):
    """Each place in JSON data as (container, key), leaving out the long runs of numbers."""
    for key in list(data) if isinstance(data, dict) else [*range(len(data))[:8], *range(len(data))[8:][-1:]]:
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


FORMS = "same state maze type function method closure object cell tuple dict list view int given class id"
words = st.sampled_from([*FORMS.split(), "Holder", "Random", "Transition", "world", "float64", "rich"])
junk = st.recursive(
    words | st.none() | st.integers(-2, 9) | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.integers(0, 10**6), junk, st.booleans())
def test_a_mangled_file_loads_or_is_refused(file, place, replacement, remove):
    again(Holder().rich(), file)
    data = json.loads(file.read_text())
    spots = list(places(data))
    container, key = Random(place).choice(spots)
    container[key] = replacement
    if remove:
        del container[key]
    file.write_text(json.dumps(data))
    with suppress(InputError):
        assert isinstance(load_agent(file, Holder(), WORLD), Holder)


@pytest.fixture(scope="module")
def sample(root):
    return (root / "tests/data/agent-format-1.json").read_text("utf-8")


@given(st.integers(0, 10**6), st.integers(0, 40), st.binary(max_size=4))
def test_mangled_bytes_load_or_are_refused(root, file, sample, place, length, noise):
    data = sample.encode()
    start = place % 900 if place % 2 else len(data) - place % 300
    file.write_bytes(data[:start] + noise + data[start + length :])
    with suppress(InputError):
        assert resume(file, "linear-q", WORLD, folder=root / "agents").agent.weights is not None


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", " \t\r\n\r\n"),
        lambda text: "# my best agent\n" + text.rstrip(),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True),
    ],
)
def test_a_file_as_editors_save_it_gives_the_same_agent(root, file, sample, change):
    file.write_bytes(change(sample).encode())
    agent = resume(file, "linear-q", WORLD, folder=root / "agents").agent
    assert agent.weights == dict(json.loads(sample)["attributes"]["weights"]["defaultdict"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-50], "not a whole saved agent"),
        (lambda text: text.replace(",-", ",\N{MINUS SIGN}"), "line 11, column"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text.replace('"discount":0.8', '"discount":NaN'), "NaN"),
        (lambda text: text.replace('"discount":0.8', '"discount":8'), "discount is 8"),
        (lambda text: text.replace('"discount":0.8', '"discount":"0.8"'), "self.discount is a str"),
        (lambda text: text.replace('"discount":0.8', '"discount":null'), "self.discount is a NoneType"),
        (lambda text: text.replace('["bias",', '["bias","1"],["other",'), "weights"),
        (lambda text: "[]", "not a saved agent"),
        (lambda text: "[" * 100_000, "damaged"),
    ],
)
def test_damage_is_named(root, file, sample, change, message):
    file.write_text(change(sample), "utf-8")
    with pytest.raises(InputError, match=message):
        load_agent(file, make_agent("linear-q", WORLD, folder=root / "agents"), WORLD)


@pytest.mark.parametrize(
    "value",
    [
        {"function": "print"},
        {"type": "wave.Wave_read"},
        {"object": "Wave_read", "attributes": {}},
        {"method": "step", "of": {"given": "world"}},
    ],
)
def test_a_file_cannot_name_what_the_agent_does_not_have(file, value):
    again(Holder(), file)
    file.write_text(file.read_text().replace('"value":null', f'"value":{json.dumps(value)}'))
    loaded = set(sys.modules)
    with pytest.raises(InputError, match="does not fit"):
        load_agent(file, Holder(), WORLD)
    assert set(sys.modules) == loaded


def test_a_file_past_the_limit_is_refused_unread(file, monkeypatch):
    monkeypatch.setattr("pacman.saving.file.MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="limit of 1 MB"):
        again(Holder("x" * 2_000_000), file)
    file.write_text(" " * 2_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        load_agent(file, Holder(), WORLD)
