"""Writes the page's types for a scene from the presenter's, so that the two cannot differ.

Run it as `python -m scripts.scene_types` after a change in presenter/seam/.
"""

import json
from pathlib import Path

from msgspec import inspect

from carioca_client import web
from carioca_client.presenter.seam.action_fields import BaseAction
from carioca_client.presenter.seam.scene import Scene

TYPES_FILE = Path(web.__file__).parent / "page/link/seam.d.ts"
HEAD = """\
// The types of presenter/seam/ as they arrive in JSON. Those files say what each field means.
// `python -m scripts.scene_types` writes this file.

export type Action = { do: string } & Record<string, unknown>;
"""
SIMPLE = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def declarations():
    structs = {}
    written(inspect.type_info(Scene), structs)
    return "\n".join([HEAD, *(structs[name] for name in sorted(structs))])


def written(kind, structs):
    """The type in TypeScript. Each struct that it names is declared in `structs`."""
    match kind:
        case inspect.StructType(cls=cls) if issubclass(cls, BaseAction):
            return "Action"
        case inspect.StructType(cls=cls):
            if cls.__name__ not in structs:
                structs[cls.__name__] = ""  # a block may hold blocks
                structs[cls.__name__] = interface(kind, structs)
            return cls.__name__
        case inspect.UnionType(types=types):
            return " | ".join(dict.fromkeys(written(each, structs) for each in types))
        case inspect.VarTupleType(item_type=item):
            return f"Array<{written(item, structs)}>"
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(written(each, structs) for each in items)}]"
        case inspect.LiteralType(values=values):
            return " | ".join(map(json.dumps, values))
        case inspect.EnumType(cls=cls):
            return " | ".join(json.dumps(member.value) for member in cls)
    return SIMPLE[type(kind)]


def interface(struct, structs):
    tag = [(struct.tag_field, json.dumps(struct.tag))] if struct.tag else []
    fields = [(field.encode_name, written(field.type, structs)) for field in struct.fields]
    lines = "".join(f"  {name}: {kind};\n" for name, kind in (*tag, *fields))
    return f"export interface {struct.cls.__name__} {{\n{lines}}}\n"


if __name__ == "__main__":
    TYPES_FILE.write_text(declarations(), "utf-8")
