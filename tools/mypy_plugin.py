"""Lets mypy check `**changes: Changes[Model]` against the fields of that model."""

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, Var
from mypy.plugin import Plugin
from mypy.types import AnyType, Instance, TypeOfAny, TypeVarType, get_proper_type


def _fields(model):
    found = {}
    for base in reversed(model.type.mro):
        if base.has_base("companion.engine.model.Frozen"):
            seen_as_base = map_instance_to_supertype(model, base)
            for name, symbol in base.names.items():
                field = symbol.node
                if isinstance(field, Var) and field.type and not field.is_classvar:
                    found[name] = expand_type_by_instance(field.type, seen_as_base)
    return found


def _with_fields(context):
    signature = context.default_signature
    if signature.arg_kinds[-1:] != [ARG_STAR2]:
        return signature
    marker = get_proper_type(signature.arg_types[-1])
    if not (isinstance(marker, Instance) and marker.type.name == "Changes"):
        return signature
    model = get_proper_type(marker.args[0])
    model = get_proper_type(model.upper_bound) if isinstance(model, TypeVarType) else model
    # Names that are known only when it runs are checked then.
    if not isinstance(model, Instance) or ARG_STAR2 in getattr(context.context, "arg_kinds", ()):
        unchecked = AnyType(TypeOfAny.explicit)
        return signature.copy_modified(arg_types=[*signature.arg_types[:-1], unchecked])
    fields = _fields(model)
    return signature.copy_modified(
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
        arg_names=[*signature.arg_names[:-1], *fields],
    )


class ChangesPlugin(Plugin):
    def get_method_signature_hook(self, fullname):
        return _with_fields if fullname.startswith("companion.") else None


def plugin(_version):
    return ChangesPlugin
