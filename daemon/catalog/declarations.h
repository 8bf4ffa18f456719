/* declarations.h: the text in which a supplement's facts are stated, one declaration a line.
 *
 * The built-in table is written in it, a saved supplement holds it, and what assemblies tell passes
 * through it, so one reader guards the rules of model.h. A member belongs to the type above it.
 *
 *     complete sealed class UnityEngine.Light : UnityEngine.Behaviour
 *         get/set range: float
 *         static method Find<T>(string name, bool deep = false): T[] where T: class new
 *         static const read Limit: int = 8
 *         obsolete "Use range." read/write size: float
 *     enum UnityEngine.LightShape : int
 *         value Cone = 0
 *     slot UnityEngineLight
 *     raises OnSunset player VRC.SDKBase.VRCPlayerApi
 *
 * A type has its runtime name, or C#'s keyword. `amend` before it means that it is not added
 * if it is absent. A line that starts with # is a comment.
 */
#ifndef CATALOG_DECLARATIONS_H
#define CATALOG_DECLARATIONS_H

#include "base/error.h"
#include "catalog/model.h"

/* Adds what `lines` declare to a model, which borrows from them. A type or member that the model
 * has already only gains its remarks, and a member that mentions an unknown type is passed over.
 *
 * `is_fallback` marks lines that were not made from the model's own SDK. They leave complete types
 * alone, and add no member to an exposed type. A failure gives the line's number. */
enum status declarations_read(struct model *model, str_vec lines, bool is_fallback,
                              struct error *err);

/* All of a model but its externs and its documentation. */
str_vec declarations_write(struct arena *arena, const struct model *model);

#endif
