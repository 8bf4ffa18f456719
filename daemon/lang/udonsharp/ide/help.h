/* help.h: what is said about a member, a type or an event, in hovers and completions alike. */
#ifndef UDONSHARP_IDE_HELP_H
#define UDONSHARP_IDE_HELP_H

#include "lang/udonsharp/declare/compilation.h"

/* Its declaration. An accessor stands for its whole property, so it is not named. */
struct str us_member_line(const struct resolver *r, member_id member);

/* Each adds paragraphs of Markdown. */
void us_document_member(struct buf *out, struct us_compilation *c, member_id member);
void us_help_on_type(struct buf *out, struct us_compilation *c, type_id type);
void us_help_on_event(struct buf *out, const struct udon_event *event);

#endif
