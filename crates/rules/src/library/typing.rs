//! `typing` and `collections.abc`. Annotations are never run, so most of their names need only exist.

use super::{ANY_NAME, Builtin, MANY, def, named};
use crate::interpreter::{Args, Run, Value, Vm};
use crate::raise;

/// The names that both modules have.
pub const ABSTRACT_TYPES: &str = "AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString \
    Callable Collection Container Coroutine Generator Hashable ItemsView Iterable Iterator KeysView \
    Mapping MappingView MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized \
    ValuesView";

pub const TYPES: &str = "AbstractSet Annotated Any AnyStr AsyncContextManager BinaryIO ChainMap \
    ClassVar Concatenate ContextManager Dict Final ForwardRef FrozenSet Generic IO List Literal \
    LiteralString Match Never NoDefault NoReturn NotRequired Optional ParamSpecArgs ParamSpecKwargs \
    Pattern Protocol ReadOnly Required Self SupportsAbs SupportsBytes SupportsComplex SupportsFloat \
    SupportsIndex SupportsInt SupportsRound Text TextIO Tuple Type TypeAlias TypeGuard TypeIs Union Unpack";

pub static FUNCTIONS: &[Builtin] = &[
    def("typing.TypeVar", 1..=MANY, |_, _| Ok(Value::Type)).or_named(ANY_NAME),
    def("typing.TypeVarTuple", 1..=1, |_, _| Ok(Value::Type)).or_named(ANY_NAME),
    def("typing.ParamSpec", 1..=1, |_, _| Ok(Value::Type)).or_named(ANY_NAME),
    def("typing.TypeAliasType", 2..=2, |_, _| Ok(Value::Type)).or_named(ANY_NAME),
    def("typing.NewType", 2..=2, |_, _| Ok(Value::Builtin(&NEW_TYPE))),
    def("typing.TypedDict", 2..=2, |_, _| Ok(Value::Builtin(named("dict")))).or_named(&["total"]),
    def("typing.cast", 2..=2, |_, a| Ok(a[1].clone())),
    def("typing.assert_type", 2..=2, first),
    def("typing.assert_never", 1..=1, |_, _| {
        raise!(AssertionError, "this was never to be reached")
    }),
    def("typing.final", 1..=1, first),
    def("typing.no_type_check", 1..=1, first),
    def("typing.override", 1..=1, first),
    def("typing.overload", 1..=1, |vm, _| {
        vm.native(None, |_, _| raise!(NotImplementedError, "an overload cannot be called"))
    }),
];

/// What `NewType` gives: it hands its argument back.
static NEW_TYPE: Builtin = def("a new type", 1..=1, first);

fn first(_: &Vm, a: Args<'_>) -> Run<Value> {
    Ok(a[0].clone())
}
