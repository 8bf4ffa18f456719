/* modifiers.c: C#'s rules for the words before a declaration. */
#include "lang/udonsharp/check/rules.h"

static const struct modifier {
    uint32_t bit;
    const char *word;
} modifiers[] = {
    { US_STATIC, "static" },     { US_ABSTRACT, "abstract" }, { US_VIRTUAL, "virtual" },
    { US_OVERRIDE, "override" }, { US_SEALED, "sealed" },     { US_READONLY, "readonly" },
    { US_CONST, "const" },       { US_ASYNC, "async" },       { US_VOLATILE, "volatile" },
};

/* Of those above. */
static uint32_t allowed_modifiers(const struct us_decl *decl)
{
    const uint32_t of_code = US_STATIC | US_ABSTRACT | US_VIRTUAL | US_OVERRIDE | US_SEALED;
    switch (decl->kind) {
    case US_DECL_CLASS:
        return US_STATIC | US_ABSTRACT | US_SEALED;
    case US_DECL_ENUM:
        return 0;
    case US_DECL_FIELD:
        return decl->modifiers & US_CONST ? US_CONST : US_STATIC | US_READONLY | US_VOLATILE;
    case US_DECL_PROPERTY:
        return of_code;
    case US_DECL_METHOD:
        return of_code | US_ASYNC;
    default:
        return UINT32_MAX;
    }
}

static bool has_several_accesses(uint32_t bits)
{
    bits &= US_PUBLIC | US_PRIVATE | US_PROTECTED | US_INTERNAL;
    return (bits & (bits - 1)) && bits != (US_PROTECTED | US_INTERNAL) &&
           bits != (US_PROTECTED | US_PRIVATE);
}

/* Returns whether they are all allowed. */
static bool check_words(struct us_binder *b, const struct us_decl *decl)
{
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (decl->modifiers & modifiers[i].bit & ~allowed_modifiers(decl)) {
            us_error(b, decl->name.span, US_CODE_BAD_MODIFIER, "'%.*s' cannot be %s",
                     STR_ARG(decl->name.text), modifiers[i].word);
            return false;
        }
    }
    if (has_several_accesses(decl->modifiers))
        us_error(b, decl->name.span, US_CODE_SEVERAL_ACCESSES,
                 "keep only one of public, private, protected and internal");
    return true;
}

void us_check_type_modifiers(struct us_binder *b)
{
    const struct us_part *part = b->site.part;
    const struct us_decl *decl = part->decl;
    if (!check_words(b, decl) || part->enclosing)
        return;
    if (decl->modifiers & (US_PRIVATE | US_PROTECTED))
        us_error(b, decl->name.span, US_CODE_PRIVATE_TYPE,
                 "a type outside a class is public or internal");
    else if (decl->modifiers & US_HIDES)
        us_error(b, decl->name.span, US_CODE_BAD_MODIFIER, "a type outside a class cannot be new");
}

static void check_body_form(struct us_binder *b, const struct us_decl *decl)
{
    if ((decl->modifiers & US_CONST) && !decl->body_form)
        us_error(b, decl->name.span, US_CODE_MISSING_VALUE, "a constant needs its value");
    if (decl->kind != US_DECL_METHOD)
        return;
    if (decl->body_form && (decl->modifiers & US_ABSTRACT))
        us_error(b, decl->name.span, US_CODE_UNWANTED_BODY,
                 "an abstract method has no body; make it virtual");
    else if (!decl->body_form && !(decl->modifiers & (US_ABSTRACT | US_EXTERN | US_PARTIAL)))
        us_error(b, decl->name.span, US_CODE_MISSING_BODY, "'%.*s' needs a body",
                 STR_ARG(decl->name.text));
}

static void check_virtual(struct us_binder *b, const struct us_decl *decl)
{
    uint32_t bits = decl->modifiers;
    if (!(bits & (US_VIRTUAL | US_ABSTRACT | US_OVERRIDE)))
        return;
    if ((bits & US_ABSTRACT) && !(b->site.part->type->modifiers & US_ABSTRACT))
        us_error(b, decl->name.span, US_CODE_ABSTRACT_IN_CONCRETE,
                 "only an abstract class has abstract members");
    else if (!(bits & (US_PUBLIC | US_PROTECTED | US_INTERNAL)))
        us_error(b, decl->name.span, US_CODE_PRIVATE_VIRTUAL,
                 "a virtual member or an override cannot be private; make it public");
    else if (bits & US_STATIC)
        us_error(b, decl->name.span, US_CODE_STATIC_VIRTUAL,
                 "a static member cannot be virtual or an override");
    else if ((bits & US_OVERRIDE) && (bits & (US_VIRTUAL | US_HIDES)))
        us_error(b, decl->name.span, US_CODE_VIRTUAL_OVERRIDE,
                 "an override cannot also be virtual or new");
}

void us_check_member_modifiers(struct us_binder *b)
{
    const struct us_member *member = b->site.member;
    const struct us_type *type = member->part->type;
    if (type->kind != US_DECL_CLASS || !check_words(b, member->decl))
        return;
    check_body_form(b, member->decl);
    check_virtual(b, member->decl);
    if ((type->modifiers & US_STATIC) && !us_is_static(member))
        us_error(b, member->decl->name.span, US_CODE_INSTANCE_IN_STATIC_CLASS,
                 "the members of a static class must be static");
}
