/* uv.h: libuv's header, less the macros of windows.h that portable code has as names of its own.
 *
 * The Windows build finds this file first. configs/build/windows/check-names finds any other such
 * name.
 */
#pragma GCC system_header

#include_next <uv.h>

#undef SEVERITY_ERROR
