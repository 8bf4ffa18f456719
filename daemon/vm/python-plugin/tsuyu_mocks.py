"""The Python half of `tsuyu run --mock`: finds the mock for each extern, and calls it.

The machine sends JSON requests to Server.serve. An object from the machine has an "$id"; one that
a mock makes is given a "$key". Either way it stays one Python object for the whole run. A struct
has neither, and travels as a copy of its fields.
"""

from __future__ import annotations

import inspect
import json
import math
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

PIECE_SIZE = 65535  # the most that one value of the plugin's ABI holds
INT64_RANGE = range(-(2**63), 2**63)


class Vector3(NamedTuple):
    """What a mock gets for a Vector3. It may give back any three numbers."""

    x: float
    y: float
    z: float


class Operand(NamedTuple):
    role: str
    direction: str

    def is_ref_or_out(self) -> bool:
        return self.role == "argument" and self.direction != "in"


class Binding(NamedTuple):
    function: Callable[..., Any]
    operands: list[Operand]


def declares(mock: type, attribute: str) -> bool:
    """Whether the class has the attribute, annotates it, or mentions it in its __init__."""
    code = getattr(inspect.getattr_static(mock, "__init__"), "__code__", None)
    return (
        hasattr(mock, attribute)
        or any(attribute in vars(base).get("__annotations__", {}) for base in mock.__mro__)
        or attribute in getattr(code, "co_names", ())
    )


def find_member(mock: type, name: str, has_receiver: bool) -> Callable[..., Any] | None:
    """The mock's function for a name such as ctor, Rotate or get_deltaTime."""
    if name == "ctor":
        return mock

    def call(*operands: object) -> object:
        overrides = has_receiver and hasattr(type(operands[0]), name)
        return getattr(type(operands[0]) if overrides else mock, name)(*operands)

    if callable(getattr(mock, name, None)):
        return call

    kind, _, attribute = name.partition("_")
    if kind not in ("get", "set") or not declares(mock, attribute):
        return None

    def read(target: object = mock) -> object:
        return getattr(target if hasattr(target, attribute) else mock, attribute)

    def write(*operands: object) -> None:
        setattr(operands[0] if has_receiver else mock, attribute, operands[-1])

    return read if kind == "get" else write


def describe(error: BaseException) -> str:
    """The exception, after the last place in the user's code that it went through."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = (__file__, "<string>", inspect.getfile(runpy.run_path))
    places = [f"{f.filename}:{f.lineno}: " for f in frames if f.filename not in ours]
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}"
    return f"{places[-1] if places else ''}{type(error).__name__}: {error}"


class Server:
    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.bindings: list[Binding] = []
        self.objects: dict[object, Any] = {}  # by "$id" or "$key"
        self.marks: dict[int, dict[str, Any]] = {}  # how the machine knows each, by id()
        self.unsent = ""

    def serve(self, *pieces: bytes) -> str:
        """Answers a request; without one, gives the next piece of the last answer."""
        if pieces:
            request = json.loads(b"".join(pieces))
            try:
                self.unsent = json.dumps({"value": getattr(self, request.pop("verb"))(**request)})
            except BaseException as error:  # a mock's sys.exit() halts the program too
                self.unsent = json.dumps({"error": describe(error)})
        piece, self.unsent = self.unsent[:PIECE_SIZE], self.unsent[PIECE_SIZE:]
        return piece

    def load(self, paths: list[str], prints_aside: bool) -> list[str]:
        if prints_aside:
            sys.stdout = sys.stderr
        for path in paths:
            sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
            names = runpy.run_path(path, run_name="mocks")
            self.classes.update((k, v) for k, v in names.items() if isinstance(v, type))
        return list(self.classes)

    def mocks_among(self, names: list[str]) -> list[type]:
        return [self.classes[name] for name in names if name in self.classes]

    def bind(self, classes: list[str], name: str, operands: list[dict[str, str]]) -> int | None:
        layout = [Operand(**operand) for operand in operands]
        has_receiver = bool(layout) and layout[0].role == "instance"
        for mock in self.mocks_among(classes):
            function = find_member(mock, name, has_receiver)
            if function:
                self.bindings.append(Binding(function, layout))
                return len(self.bindings) - 1
        return None

    def call(self, number: int, operands: list[Any]) -> list[Any]:
        """Gives an item for each operand: an output's value, a changed array, or None."""
        function, layout = self.bindings[number]
        values = [self.decode(operand) for operand in operands]
        before = [list(value) if isinstance(value, list) else None for value in values]
        returned = function(*(v for v, op in zip(values, layout) if op.direction != "out"))

        outputs = [i for i, op in enumerate(layout) if op.role == "result"]
        outputs += [i for i, op in enumerate(layout) if op.is_ref_or_out()]
        results = tuple(returned) if len(outputs) > 1 else (returned,) * len(outputs)
        if len(results) != len(outputs):
            raise ValueError(f"expected {len(outputs)} values: the result, then each ref and out")
        for index, result in zip(outputs, results):
            values[index] = result
        return [
            self.encode(value) if op.direction != "in" or old not in (None, value) else None
            for value, op, old in zip(values, layout, before)
        ]

    def decode(self, data: Any) -> Any:
        if isinstance(data, list):
            return [self.decode(item) for item in data]
        if not isinstance(data, dict):
            return data
        if "$type" not in data:  # an object in a struct's field, or a heap file's own data
            return self.objects.get(data.get("$key", data.get("$id")), data)
        if data["$type"] == "UnityEngineVector3":
            return Vector3(*map(float, data["$value"]))
        if "$value" in data:
            return (int if data["$type"] == "SystemUInt64" else float)(data["$value"])

        identity = data.get("$key", data.get("$id")) if "$id" in data else None
        if identity in self.objects:
            return self.objects[identity]
        target = self.create(data.get("$classes", []))
        for field, value in data.items():
            if not field.startswith("$"):
                setattr(target, field, self.decode(value))
        if identity is not None:
            self.remember(target, identity, {"$id": identity})
        return target

    def create(self, names: list[str]) -> Any:
        """An instance of the nearest mock. Its __init__ runs if that needs no arguments."""
        mock = next(iter(self.mocks_among(names)), None)
        if mock is None:
            return SimpleNamespace()
        try:
            inspect.signature(mock).bind()
        except TypeError:
            return object.__new__(mock)
        return mock()

    def remember(self, target: object, identity: int | str, mark: dict[str, Any]) -> None:
        self.objects[identity] = target
        self.marks[id(target)] = mark

    def encode(self, value: Any, is_field: bool = False) -> Any:
        if isinstance(value, float) and not math.isfinite(value):
            return json.dumps(value)  # NaN, Infinity or -Infinity, as a string
        if isinstance(value, int) and value not in INT64_RANGE:
            return str(value)
        if value is None or isinstance(value, (int, float, str)):
            return value
        if isinstance(value, Vector3):
            return {"$type": "UnityEngineVector3", "$value": self.encode(list(value))}
        if isinstance(value, (list, tuple, bytes)):
            return [self.encode(item, is_field) for item in value]
        if isinstance(value, dict):  # read as in a heap file, so its name says which object it is
            return {k: self.encode(v, True) for k, v in value.items()}
        if id(value) not in self.marks:
            key = f"#{len(self.objects)}"
            classes = [base.__name__ for base in type(value).__mro__]
            self.remember(value, key, {"$key": key, "$classes": classes})
        if is_field:
            return self.marks[id(value)]
        fields = getattr(value, "__dict__", {})
        return {k: self.encode(v, True) for k, v in fields.items()} | self.marks[id(value)]
