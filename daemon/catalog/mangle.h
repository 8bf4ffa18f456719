/* mangle.h: how Udon spells types and members in an extern's signature. */
#ifndef CATALOG_MANGLE_H
#define CATALOG_MANGLE_H

#include "base/buf.h"
#include "catalog/model.h"

/* A runtime name as a parameter or result: List`1 is SystemCollectionsGenericList. */
void mangle_type_name(struct buf *out, struct str runtime_name);

#define EVENT_RECEIVER_HOST "VRCUdonCommonInterfacesIUdonEventReceiver"

/* A runtime name as the part before ".__": UdonBehaviour's is that of IUdonEventReceiver. */
void mangle_host(struct buf *out, struct str runtime_name);

/* A whole type token. `owner` and `member` name the generic parameters; either may be NULL where
 * the reference has none of theirs. */
void mangle_ref(struct buf *out, const struct model_ref *ref, const struct model_type *owner,
                const struct model_member *member);

/* The signature that `member` has, or would have, on `owner`. An operator keeps its .NET name. Not
 * for events or name-only members. */
void mangle_member(struct buf *out, const struct model_type *owner,
                   const struct model_member *member);

/* The usual signature of an operation on a closed array type. */
void mangle_array_operation(struct buf *out, const struct model_ref *array,
                            enum array_operation operation);

/* Udon's other name for an operator, op_Multiplication for op_Multiply; empty if it has none. */
struct str mangle_operator_alternate(struct str name);

/* And back: the .NET name that an alternate stands for; empty if it is no alternate. */
struct str mangle_operator_original(struct str alternate);

#endif
