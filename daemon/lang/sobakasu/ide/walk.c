/* walk.c: the walk, and the list of names that most features start from. */
#include "lang/sobakasu/ide/walk.h"

/* ---- The walk ---- */

static void walk_node(void *context, const struct node *node)
{
    struct walk *walk = context;
    walk->on_node(walk, node);
    struct ancestry link = { node, walk->around };
    walk->around = &link;
    sbk_visit_children(node, walk_node, walk);
    walk->around = link.outer;
}

static void walk_body(struct walk *walk, const struct decl *routine)
{
    const struct typed_body *bodies = walk->file->bodies.items;
    size_t count = walk->file->bodies.count;
    while (walk->next_body < count && bodies[walk->next_body].routine->index < routine->index)
        walk->next_body++;
    if (walk->next_body == count || bodies[walk->next_body].routine != routine)
        return;
    walk->body = &bodies[walk->next_body];
    walk_node(walk, walk->body->syntax.root);
    walk->body = NULL;
}

/* An unfinished declaration reaches as far as the next one. */
static bool touches_focus(const struct walk *walk, const struct decl *decl)
{
    uint32_t end = decl->next ? MAX(decl->span.end, decl->next->span.start) : UINT32_MAX;
    return decl->span.start <= walk->focus.end && walk->focus.start <= end;
}

static void walk_declarations(struct walk *walk, const struct decl *first)
{
    decl_foreach(decl, first) {
        if (!touches_focus(walk, decl))
            continue;
        if (walk->on_decl)
            walk->on_decl(walk, decl);
        walk_declarations(walk, decl->generics);
        walk_declarations(walk, decl->parameters);
        walk->owner = decl;
        if (decl->annotation)
            walk_node(walk, decl->annotation);
        if (decl->value)
            walk_node(walk, decl->value);
        if (sbk_is_routine(decl))
            walk_body(walk, decl);
        walk_declarations(walk, decl->members);
    }
}

void sbk_walk(struct walk *walk)
{
    walk_declarations(walk, walk->file->module->syntax.declarations);
}

const struct typed_file *sbk_check_focus(const struct analysis *a, struct span focus,
                                         struct cursor *cursor)
{
    return sbk_check_file(a, (struct check_request){ focus, .keeps_bodies = true, cursor });
}

const struct decl *sbk_parse_alone(const struct analysis *a)
{
    struct module *module = arena_new(a->arena, struct module);
    module->syntax = (struct syntax){ a->source.text, .module = module };
    sbk_parse_file(a->arena, &module->syntax, (struct syntax_errors){ 0 });
    return module->syntax.declarations;
}

/* ---- Names ---- */

struct str sbk_bare_name(struct str name)
{
    str_strip_suffix(&name, STR("?"));
    if (name.len > 1 && !sbk_is_word(str_skip(name, 1)))
        str_strip_prefix(&name, STR("@"));
    return name;
}

struct reading {
    struct walk walk;
    struct name_reader *reader;
    bool *is_read; /* for each node outside a body: the leaves of one `use` share their start */
};

static void add_name(struct walk *walk, struct written_name name)
{
    struct name_reader *reader = CONTAINER_OF(walk, struct reading, walk)->reader;
    if (name.name.text.len)
        reader->on_name(reader, &name);
}

static void read_declaration(struct walk *walk, const struct decl *decl)
{
    static const struct typed untyped = { .type = NO_ID, .expected = NO_ID, .signature = NO_ID };
    struct written_name name = { decl->name, decl, .typed = &untyped, NO_ID, .declares = true };
    if (decl->kind == DECL_IMPORT) {
        if (!(decl->flags & DECL_IS_ALIAS))
            return;
        name.import = decl;
        name.decl = sbk_follow_import(decl->module, decl->value)->first;
    } else if (decl->kind == DECL_CHILD) {
        const struct module *child = map_get(&decl->module->children, decl->name.text);
        name.decl = child ? &child->self : NULL;
    } else {
        name.is_inferred =
            !decl->annotation &&
            (decl->kind == DECL_CONST || decl->kind == DECL_STATE || decl->flags & DECL_IS_BINDING);
    }
    add_name(walk, name);
}

/* The `let` around a binder has a type, or there is none around it. */
static bool is_annotated(const struct ancestry *around)
{
    while (around && (around->node->kind == NODE_TUPLE || around->node->kind == NODE_GROUP))
        around = around->outer;
    return around && around->node->kind == NODE_LET && around->node->let.type;
}

/* An abi parameter passes on the function's own of that name. */
static const struct decl *parameter_named(const struct decl *function, struct str name)
{
    decl_foreach(parameter, function->parameters) {
        if (str_eq(parameter->name.text, name))
            return parameter;
    }
    return NULL;
}

static void read_node(struct walk *walk, const struct node *node)
{
    bool *is_read = CONTAINER_OF(walk, struct reading, walk)->is_read;
    if (!walk->body && is_read[node->id])
        return;
    if (!walk->body)
        is_read[node->id] = true;
    const struct typed *typed = walk_typed(walk, node);
    struct written_name name = { .decl = typed->target,
                                 .typed = typed,
                                 typed->node ? typed->type : NO_ID };
    if (sbk_node_name(node)) {
        name.name = *sbk_node_name(node);
    } else if (node->kind >= NODE_UNARY && node->kind <= NODE_ASSIGN &&
               typed->meaning >= MEANS_FUNCTION) {
        name.name =
            (struct name){ sbk_operator_text(node->operation.token), node->operation.symbol };
    } else if (node->kind == NODE_NEW && typed->meaning == MEANS_EXTERN) {
        name.name =
            (struct name){ STR("new"), { node->span.start, node->span.start + strlen("new") } };
    }

    if (node->kind == NODE_MEMBER)
        name.container = walk_typed(walk, node->path.base)->target;
    if (node->kind == NODE_ABI_PARAMETER && node->parameter.passing != PASSING_OUT)
        name.decl = parameter_named(walk->owner, name.name.text);
    if (node->kind == NODE_NAME && typed->role == ROLE_FIELD && typed->scope &&
        typed->scope->decl->name.span.start == name.name.span.start) {
        name.field = name.decl;
        name.decl = typed->scope->decl;
        name.type = typed->scope->type;
    }
    name.declares = name.decl && name.decl->kind >= DECL_LOCAL &&
                    name.decl->name.span.start == name.name.span.start;
    name.is_inferred =
        name.declares && name.decl->kind == DECL_LOCAL && !is_annotated(walk->around);
    add_name(walk, name);
}

static void read_body(void *context, const struct typed_file *file, const struct typed_body *body)
{
    struct name_reader *reader = context;
    struct reading reading = { { file, .on_node = read_node, body->routine, body }, reader };
    reader->module = file->module;
    reader->has_syntax_error |= body->syntax.has_errors;
    walk_node(&reading.walk, body->syntax.root);
}

/* With the bodies that it has kept. */
static void read_file(const struct typed_file *file, struct name_reader *reader)
{
    struct module *module = reader->module = file->module;
    struct reading reading = { { file, reader->focus, read_declaration, read_node },
                               reader,
                               arena_array(module->arena, bool, module->syntax.node_count) };
    reader->has_syntax_error |= module->syntax.has_errors;
    sbk_walk(&reading.walk);
}

void sbk_read_names(const struct analysis *a, struct name_reader *reader)
{
    struct check_request request = { reader->focus, .spelled = reader->spelled,
                                     .take_body = read_body, .context = reader };
    read_file(sbk_check_file(a, request), reader);
}

struct name_finder {
    struct name_reader reader;
    struct written_name found;
};

static void keep_if_touched(struct name_reader *reader, const struct written_name *name)
{
    struct written_name *found = &CONTAINER_OF(reader, struct name_finder, reader)->found;
    if (span_touches(name->name.span, reader->focus.start) &&
        (!found->name.text.len || sbk_name_kind(reader->module, name) != SYMBOL_OPERATOR))
        *found = *name;
}

struct written_name sbk_name_at(const struct analysis *a, uint32_t offset, struct module **module)
{
    struct name_finder finder = { { keep_if_touched, { offset, offset } } };
    read_file(sbk_check_focus(a, finder.reader.focus, NULL), &finder.reader);
    *module = finder.reader.module;
    return finder.found;
}

/* ---- Kinds ---- */

static enum symbol_kind function_kind(const struct decl *function)
{
    if (function->flags & DECL_IS_OPERATOR)
        return SYMBOL_OPERATOR;
    if (!function->parent)
        return SYMBOL_FUNCTION;
    if (str_eq(function->name.text, STR("new")))
        return SYMBOL_CONSTRUCTOR;
    return function->flags & DECL_TAKES_SELF ? SYMBOL_METHOD : SYMBOL_FUNCTION;
}

enum symbol_kind sbk_symbol_kind(const struct decl *decl)
{
    static const uint8_t kinds[DECL_LABEL + 1] = {
        [DECL_IMPORT] = SYMBOL_CLASS,         [DECL_TYPE] = SYMBOL_CLASS,
        [DECL_STRUCT] = SYMBOL_STRUCT,        [DECL_ENUM] = SYMBOL_ENUM,
        [DECL_IMPLEMENTATION] = SYMBOL_CLASS, [DECL_TYPE_PARAMETER] = SYMBOL_TYPE_PARAMETER,
        [DECL_FIELD] = SYMBOL_FIELD,          [DECL_VARIANT] = SYMBOL_VARIANT,
        [DECL_CONST] = SYMBOL_CONSTANT,       [DECL_STATE] = SYMBOL_PROPERTY,
        [DECL_EVENT] = SYMBOL_EVENT,          [DECL_RECEIVER] = SYMBOL_EVENT,
        [DECL_PARAMETER] = SYMBOL_PARAMETER,  [DECL_LOCAL] = SYMBOL_VARIABLE,
        [DECL_LABEL] = SYMBOL_LABEL,
    };
    return decl->kind == DECL_FUNCTION ? function_kind(decl) : kinds[decl->kind];
}

enum symbol_kind sbk_clr_symbol_kind(const struct image *image, type_id type)
{
    static const uint8_t kinds[] = { SYMBOL_CLASS, SYMBOL_CLASS, SYMBOL_STRUCT, SYMBOL_ENUM };
    if (type == NO_ID)
        return SYMBOL_MODULE;
    return type < image->count.definitions ? kinds[image->definitions[type].category]
                                           : SYMBOL_CLASS;
}

static enum symbol_kind extern_kind(const struct image *image, const struct typed *typed)
{
    if (!sbk_node_name(typed->node))
        return typed->node->kind == NODE_NEW ? SYMBOL_KEYWORD : SYMBOL_OPERATOR;
    if (typed->signature == NO_ID)
        return SYMBOL_VARIANT;
    member_id member = image->externs[typed->signature].member;
    return image->members[member].kind == MEMBER_METHOD ? SYMBOL_METHOD : SYMBOL_PROPERTY;
}

enum symbol_kind sbk_name_kind(const struct module *module, const struct written_name *name)
{
    const struct image *image = module->library->image;
    const struct node *node = name->typed->node;
    if (node && node->kind == NODE_NAME && node->path.token != TOKEN_NAME &&
        !token_is_name(node->path.token))
        return SYMBOL_KEYWORD;
    if (name->decl)
        return sbk_symbol_kind(name->decl);
    switch (node ? name->typed->meaning : MEANS_NOTHING) {
    case MEANS_EXTERN:
        return extern_kind(image, name->typed);
    case MEANS_TYPE:
        return sbk_clr_symbol_kind(image, name->type);
    case MEANS_NAMESPACE:
        return SYMBOL_MODULE;
    case MEANS_FUNCTION:
        return SYMBOL_OPERATOR;
    case MEANS_VALUE: /* an array's length, or a tuple's item */
        return node->kind == NODE_MEMBER ? SYMBOL_FIELD : SYMBOL_KEYWORD;
    default:
        return SYMBOL_KEYWORD;
    }
}
