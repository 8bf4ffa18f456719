/* declarations_write.c: a model as lines of declarations. */
#include "catalog/declaration_words.h"
#include "catalog/declarations.h"
#include "catalog/supplement.h"

struct writer {
    struct buf line;
    str_vec lines;
    const char **keywords; /* by model_type.index */
    const struct model_type *type;
    const struct model_member *member;
    bool is_spoiled; /* the line has a name that no source code could, as an obfuscator makes */
};

static void end_line(struct writer *w)
{
    struct arena *arena = w->line.arena;
    if (!w->is_spoiled)
        vec_push(arena, &w->lines, arena_str(arena, buf_str(&w->line)));
    w->line.len = 0;
    w->is_spoiled = false;
}

static void put_name(struct writer *w, struct str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!ascii_continues_name(name.ptr[i]))
            w->is_spoiled |= ascii_is_control(name.ptr[i]) ||
                             ascii_is_one_of(name.ptr[i], DECLARATION_PUNCTUATION);
    w->is_spoiled |= !name.len;
    buf_append(&w->line, name);
}

static void put_quoted(struct writer *w, struct str text)
{
    buf_putc(&w->line, '"');
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '"' || c == '\\' || ascii_is_control(c))
            buf_printf(&w->line, "\\%02x", (unsigned)c);
        else
            buf_putc(&w->line, c);
    }
    buf_putc(&w->line, '"');
}

static void put_type(struct writer *w, const struct model_ref *ref)
{
    if (ref->kind == REF_TYPE_PARAMETER) {
        put_name(w, w->type->generic_parameters.items[ref->number].name);
    } else if (ref->kind == REF_METHOD_PARAMETER) {
        put_name(w, w->member->generic_parameters.items[ref->number].name);
    } else if (ref->kind == REF_ARRAY) {
        put_type(w, ref->element);
        for (uint32_t i = 0; i < ref->number; i++)
            buf_putc(&w->line, i ? ',' : '[');
        buf_putc(&w->line, ']');
    } else {
        const char *keyword = w->keywords[ref->type->index];
        put_name(w, keyword ? str_from(keyword) : ref->type->name);
    }
    for (size_t i = 0; i < ref->arguments.count; i++) {
        buf_puts(&w->line, i ? ", " : "<");
        put_type(w, ref->arguments.items[i]);
    }
    buf_puts(&w->line, ref->arguments.count ? ">" : "");
}

static void put_word(struct writer *w, const char *word)
{
    buf_puts(&w->line, word);
    buf_putc(&w->line, ' ');
}

static void put_flags(struct writer *w, const struct flag_word *words, size_t count, unsigned flags,
                      struct str warning)
{
    for (size_t i = 0; i < count; i++)
        if (flags & words[i].flag)
            put_word(w, words[i].word);
    if (warning.len) {
        put_quoted(w, warning);
        buf_putc(&w->line, ' ');
    }
}

static void put_generic_parameters(struct writer *w, model_generic_parameter_vec parameters)
{
    for (size_t i = 0; i < parameters.count; i++) {
        buf_puts(&w->line, i ? ", " : "<");
        if (parameters.items[i].variance != VARIANCE_NONE)
            put_word(w, variance_names[parameters.items[i].variance]);
        put_name(w, parameters.items[i].name);
    }
    buf_puts(&w->line, parameters.count ? ">" : "");
}

static void put_constraints(struct writer *w, model_generic_parameter_vec parameters)
{
    for (size_t i = 0; i < parameters.count; i++) {
        const struct model_generic_parameter *parameter = &parameters.items[i];
        if (!parameter->constraint_flags && !parameter->constraints.count)
            continue;
        buf_printf(&w->line, " where %.*s:", STR_ARG(parameter->name));
        for (size_t j = 0; j < CONSTRAINT_WORD_COUNT; j++)
            if (parameter->constraint_flags & constraint_words[j].flag)
                buf_printf(&w->line, " %s", constraint_words[j].word);
        for (size_t j = 0; j < parameter->constraints.count; j++) {
            buf_putc(&w->line, ' ');
            put_type(w, parameter->constraints.items[j]);
        }
    }
}

static void put_value(struct writer *w, const struct model_ref *type, struct str value)
{
    bool may_be_text = type->kind != REF_NAMED || type->type->category == CATEGORY_CLASS;
    buf_puts(&w->line, " = ");
    if (!value.ptr)
        buf_puts(&w->line, "null");
    else if (may_be_text)
        put_quoted(w, value);
    else
        put_name(w, value);
}

static void put_parameter(struct writer *w, const struct model_parameter *parameter)
{
    if (parameter->is_params || parameter->passing != PASSING_VALUE)
        put_word(w, parameter->is_params ? "params" : passing_names[parameter->passing]);
    put_type(w, parameter->type);
    buf_putc(&w->line, ' ');
    put_name(w, parameter->name);
    if (parameter->remarks.flags & PARAMETER_IS_OPTIONAL)
        put_value(w, parameter->type, parameter->remarks.value);
}

static void write_member(struct writer *w, const struct model_member *member)
{
    w->member = member;
    bool is_always_static = member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_OPERATOR;
    unsigned flags = member->is_static && !is_always_static ? MEMBER_IS_STATIC : 0;
    put_flags(w, member_words, MEMBER_WORD_COUNT, flags | member->remarks.flags,
              member->remarks.warning);
    put_word(w, member_kind_words[member->kind]);
    put_name(w, member->name);
    put_generic_parameters(w, member->generic_parameters);
    for (size_t i = 0; i < member->parameters.count; i++) {
        buf_puts(&w->line, i ? ", " : "(");
        put_parameter(w, &member->parameters.items[i]);
    }
    buf_puts(&w->line, member->parameters.count ? ")" : "");
    if (member->type) {
        buf_puts(&w->line, ": ");
        put_type(w, member->type);
    }
    put_constraints(w, member->generic_parameters);
    if (member->type && (member->remarks.flags & MEMBER_IS_CONSTANT))
        put_value(w, member->type, member->remarks.value);
    end_line(w);
}

static void put_header(struct writer *w, const struct model_type *type)
{
    unsigned flags =
        (type->is_abstract ? DEFINITION_IS_ABSTRACT : 0) |
        (type->is_sealed ? DEFINITION_IS_SEALED : 0) |
        (type->has_parameterless_constructor ? DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR : 0);
    put_flags(w, type_words, TYPE_WORD_COUNT, flags | type->remarks.flags, type->remarks.warning);
    put_word(w, category_names[type->category]);
    put_name(w, type->name);
    put_generic_parameters(w, type->generic_parameters);
    const struct model_ref *first = type->underlying ? &type->underlying->ref : type->base;
    for (size_t i = !first; i <= type->interfaces.count; i++) {
        buf_puts(&w->line, i == !first ? " : " : ", ");
        put_type(w, i ? type->interfaces.items[i - 1] : first);
    }
    put_constraints(w, type->generic_parameters);
}

static void write_type(struct writer *w, const struct model_type *type)
{
    w->type = type;
    put_header(w, type);
    bool has_header = !w->is_spoiled;
    end_line(w);
    for (size_t i = 0; has_header && i < type->constants.count; i++) {
        put_word(w, "value");
        put_name(w, type->constants.items[i].name);
        put_value(w, &type->ref, type->constants.items[i].value);
        end_line(w);
    }
    for (size_t i = 0; has_header && i < type->members.count; i++) {
        const struct model_member *member = &type->members.items[i];
        /* An enum's fields repeat its values. */
        if (type->category != CATEGORY_ENUM || (member->remarks.flags & MEMBER_IS_OBSOLETE))
            write_member(w, member);
    }
}

str_vec declarations_write(struct arena *arena, const struct model *model)
{
    struct writer w = { .line.arena = arena,
                        .keywords = arena_array(arena, const char *, model->types.count) };
    for (type_id id = 0; id <= TYPE_DECIMAL; id++) {
        const struct model_type *type = model_find_type(model, str_from(well_known_names[id]));
        if (type)
            w.keywords[type->index] = type_keywords[id];
    }
    for (size_t i = 0; i < model->types.count; i++)
        write_type(&w, model->types.items[i]);
    for (size_t i = 0; i < model->slot_types.entries.count; i++) {
        const struct map_entry *slot = &model->slot_types.entries.items[i];
        put_word(&w, slot->number == SLOT_ALLOWED ? "slot" : "no-slot");
        put_name(&w, slot->key);
        end_line(&w);
    }
    for (size_t i = 0; i < model->events.count; i++) {
        const struct model_event *event = &model->events.items[i];
        buf_printf(&w.line, "raises %.*s %.*s", STR_ARG(event->name), STR_ARG(event->parameters));
        end_line(&w);
    }
    return w.lines;
}
