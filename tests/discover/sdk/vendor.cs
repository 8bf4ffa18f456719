// A plug-in with a namesake of a core type, which must never be taken for the real one.
namespace System { public sealed class TimeSpan { } }
