/* documentation.c: matches <member name="M:UnityEngine.Mathf.Abs(System.Single)"> with the model.
 *
 * Unity's ids are not the compiler's: a generic method loses its arity, a nested type may follow a
 * slash, and operators have names of their own. So an entry goes to every member of its name that
 * no better one has reached, and the likeness of their parameters says which is better.
 */
#include "discover/documentation.h"

#include "catalog/image.h"
#include "catalog/mangle.h"
#include "os/path.h"

#include <expat.h>

enum { XML_SIZE_LIMIT = 64 << 20 };

static const struct {
    const char *written, *name;
} renamed_members[] = {
    { "#ctor", "new" },
    { "this", "Item" },
    { "op_Plus", "op_Addition" },
    { "op_Minus", "op_Subtraction" },
    { "op_Minus", "op_UnaryNegation" },
    { "op_Divide", "op_Division" },
    { "op_Equal", "op_Equality" },
    { "op_NotEqual", "op_Inequality" },
};

struct parameter_text {
    struct str name, text;
};

struct xml_reader {
    struct model *model;
    struct arena arena;
    struct map types;    /* by source name */
    struct map likeness; /* by a member's address: that of the entry that it has */
    struct buf scratch;

    /* The entry being read. */
    struct model_type *type; /* NULL if it is of no interest */
    struct str member, parameter_types, summary, parameter_name;
    VEC(struct parameter_text) parameters;
    struct buf text;
};

const char *documentation_path(struct arena *arena, const char *assembly_path)
{
    struct str stem = str_from(assembly_path);
    if (!str_starts_with(str_from(os_path_name(assembly_path)), STR("UnityEngine.")) ||
        !str_strip_suffix(&stem, STR("Module.dll")))
        return NULL;
    return arena_concat(arena, stem, STR("Module.xml")).ptr;
}

/* "System.Int32[],UnityEngine.Ray&)" is SystemInt32ArrayUnityEngineRay, as Udon would spell it. */
static struct str tokens_of_list(struct xml_reader *reader, struct str list)
{
    struct buf tokens = { .arena = &reader->arena };
    for (size_t i = 0; i < list.len; i++) {
        if (list.ptr[i] == '`')
            i++;
        else if (list.ptr[i] == '[')
            buf_puts(&tokens, "Array");
        else if (ascii_continues_name(list.ptr[i]))
            buf_putc(&tokens, list.ptr[i]);
    }
    return buf_str(&tokens);
}

static struct model_type *find_type(struct xml_reader *reader, struct str written)
{
    reader->scratch.len = 0;
    put_source_name(&reader->scratch, written);
    return map_get(&reader->types, buf_str(&reader->scratch));
}

static void begin_entry(struct xml_reader *reader, struct str id)
{
    struct str kind, name, list;
    str_cut(id, STR(":"), &kind, &name);
    str_cut(name, STR("("), &name, &list);
    size_t dot = str_is(kind, "T") ? name.len : str_find_last(name, '.');
    reader->type = dot == STR_NOT_FOUND ? NULL : find_type(reader, str_slice(name, 0, dot));
    if (!reader->type)
        return;
    reader->member = arena_str(&reader->arena, str_skip(name, MIN(dot + 1, name.len)));
    if (str_starts_with(reader->member, STR("implop_"))) { /* implop_Color(Vector4)(...) */
        reader->member = STR("op_Implicit");
        str_cut(list, STR("("), &kind, &list);
    }
    reader->parameter_types = tokens_of_list(reader, list);
    reader->summary = STR("");
    reader->parameters.count = 0;
}

static bool is_named_by_entry(const struct xml_reader *reader, const struct model_member *member)
{
    for (size_t i = 0; member->kind != MEMBER_METHOD && i < COUNT_OF(renamed_members); i++)
        if (str_is(reader->member, renamed_members[i].written) &&
            str_is(member->name, renamed_members[i].name))
            return true;
    return str_eq(reader->member, member->name);
}

static struct str text_of_parameter(const struct xml_reader *reader, struct str name)
{
    for (size_t i = 0; i < reader->parameters.count; i++)
        if (str_eq(reader->parameters.items[i].name, name))
            return reader->parameters.items[i].text;
    return (struct str){ 0 };
}

/* From 1 up: the same types beat the most parameters' names in common. */
static size_t likeness_of(struct xml_reader *reader, const struct model_member *member)
{
    size_t likeness = 1;
    reader->scratch.len = 0;
    for (size_t i = 0; i < member->parameters.count; i++) {
        mangle_ref(&reader->scratch, member->parameters.items[i].type, reader->type, member);
        likeness += text_of_parameter(reader, member->parameters.items[i].name).len > 0;
    }
    bool is_exact = str_eq(buf_str(&reader->scratch), reader->parameter_types);
    return is_exact ? PARAMETER_COUNT_LIMIT + 2 : likeness;
}

static void offer_entry(struct xml_reader *reader, struct model_member *member)
{
    struct str key =
        arena_str(&reader->arena, (struct str){ (const char *)&member, sizeof(void *) });
    size_t *best = &map_insert(&reader->arena, &reader->likeness, key, NULL)->number;
    size_t likeness = likeness_of(reader, member);
    if (likeness <= *best)
        return;
    *best = likeness;
    member->remarks.doc = reader->summary;
    for (size_t i = 0; i < member->parameters.count; i++) {
        struct model_parameter *parameter = &member->parameters.items[i];
        parameter->remarks.doc = text_of_parameter(reader, parameter->name);
    }
}

static void end_entry(struct xml_reader *reader)
{
    struct model_type *type = reader->type;
    if (reader->summary.len && !reader->member.len)
        type->remarks.doc = reader->summary;
    for (size_t i = 0; reader->summary.len && i < type->members.count; i++)
        if (is_named_by_entry(reader, &type->members.items[i]))
            offer_entry(reader, &type->members.items[i]);
    reader->type = NULL;
}

/* The length of the HTML tag that starts the text, or 0. Unity's text has a few, as plain text. */
static size_t html_tag_length(struct str text)
{
    static const char *const tags[] = { "<a href", "<a>",  "</a>",  "<tt>",
                                        "</tt>",   "<br>", "<br/>", "<br />" };
    for (size_t i = 0; text.ptr[0] == '<' && i < COUNT_OF(tags); i++)
        if (str_starts_with(text, str_from(tags[i])))
            return str_find(text, STR(">")) + 1;
    return 0;
}

static struct str take_text(struct xml_reader *reader)
{
    struct str rest = buf_str(&reader->text);
    size_t kept = 0;
    while (rest.len) {
        size_t tag = html_tag_length(rest);
        if (!tag)
            reader->text.ptr[kept++] = rest.ptr[0];
        rest = str_skip(rest, MAX(tag, 1));
    }
    return arena_str(reader->model->arena, str_trim((struct str){ reader->text.ptr, kept }));
}

static void on_start(void *context, const char *element, const char **attributes)
{
    struct xml_reader *reader = context;
    struct str name = STR("");
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "name") == 0)
            name = str_from(attributes[1]);
    if (strcmp(element, "member") == 0) {
        begin_entry(reader, name);
    } else if (reader->type && (strcmp(element, "summary") == 0 || strcmp(element, "param") == 0)) {
        reader->parameter_name = arena_str(&reader->arena, name);
        reader->text.len = 0;
    }
}

static void on_end(void *context, const char *element)
{
    struct xml_reader *reader = context;
    struct buf *text = &reader->text;
    if (!reader->type)
        return;
    if (strcmp(element, "para") == 0) {
        text->len -= text->len && text->ptr[text->len - 1] == ' ';
        buf_putc(text, '\n');
    } else if (strcmp(element, "summary") == 0) {
        reader->summary = take_text(reader);
    } else if (strcmp(element, "param") == 0) {
        vec_push(&reader->arena, &reader->parameters,
                 { reader->parameter_name, take_text(reader) });
    } else if (strcmp(element, "member") == 0) {
        end_entry(reader);
    }
}

/* A run of white space is one space. */
static void on_text(void *context, const char *bytes, int length)
{
    struct xml_reader *reader = context;
    struct buf *text = &reader->text;
    for (int i = 0; reader->type && i < length; i++) {
        if (bytes[i] != ' ' && !ascii_is_control(bytes[i]))
            buf_putc(text, bytes[i]);
        else if (text->len && text->ptr[text->len - 1] != ' ' && text->ptr[text->len - 1] != '\n')
            buf_putc(text, ' ');
    }
}

static void index_types(struct xml_reader *reader)
{
    for (size_t i = 0; i < reader->model->types.count; i++) {
        struct model_type *type = reader->model->types.items[i];
        if (type->remarks.flags & DEFINITION_IS_ADDED)
            continue;
        struct buf name = { .arena = &reader->arena };
        put_source_name(&name, type->name);
        map_put(&reader->arena, &reader->types, buf_str(&name), type);
    }
}

static void parse_piece(void *parser, struct str piece)
{
    XML_Parse(parser, piece.ptr, (int)piece.len, false);
}

static void read_file(struct xml_reader *reader, const char *path)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        return;
    XML_SetUserData(parser, reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    reader->type = NULL;
    struct os_stamp stamp;
    struct error ignored;
    os_scan_file(path, XML_SIZE_LIMIT, parse_piece, parser, &stamp, &ignored);
    XML_Parse(parser, "", 0, true);
    XML_ParserFree(parser);
}

void documentation_add(struct model *model, os_entry_vec assemblies)
{
    struct xml_reader reader = { model };
    reader.scratch.arena = reader.text.arena = &reader.arena;
    index_types(&reader);
    for (size_t i = 0; i < assemblies.count; i++) {
        const char *path = documentation_path(&reader.arena, assemblies.items[i].path);
        if (path)
            read_file(&reader, path);
    }
    arena_free(&reader.arena);
}
