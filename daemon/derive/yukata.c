/* yukata.c: chooses the types and members, and lays out their files.
 *
 * One list of registrations is written twice: with delegates, and with function pointers for
 * IL2CPP. So the two branches cannot differ.
 */
#include "derive/yukata.h"

#include "derive/csharp_text.h"
#include "derive/yukata_member.h"
#include "resolve/members.h"

static const char file_head[] =
    YUKATA_MARK "\n"
                "#pragma warning disable 612, 618 // a catalog does not say what is obsolete\n"
                "namespace YS.Generated {\n"
                "    using static global::System.Runtime.CompilerServices.Unsafe;\n"
                "\n"
                "    public static partial class Wrapper {\n";
static const char file_tail[] = "    }\n}\n";

enum rank { RANK_CONSTRUCTOR, RANK_FIELD, RANK_STATIC_PROPERTY, RANK_PROPERTY, RANK_METHOD };

struct binding {
    member_id member;
    enum rank rank;
    struct str stub; /* empty for a constant */
};

typedef VEC(struct binding) binding_vec;

struct module {
    struct str name; /* the source name, which names its file */
    type_id type;
    struct str prefix; /* of its stubs */
};

struct generator {
    struct arena *arena;
    const struct image *image;
    struct resolver resolver;
    struct cut cut;
    bool *has_module; /* by definition */
    struct map taken; /* the names within the class Wrapper */
    struct yukata_bindings *out;
};

static void skip(struct generator *g, struct str name, const char *reason)
{
    vec_push(g->arena, &g->out->skipped, { name, str_from(reason) });
}

/* `wanted`, and as many underscores as make it unique. */
static struct str take_name(struct generator *g, struct str wanted)
{
    for (bool added;; wanted = arena_concat(g->arena, wanted, STR("_"))) {
        map_insert(g->arena, &g->taken, wanted, &added);
        if (added)
            return wanted;
    }
}

static enum rank rank_of(const struct image_member *member)
{
    if (member->kind == MEMBER_CONSTRUCTOR)
        return RANK_CONSTRUCTOR;
    if (member->kind == MEMBER_FIELD_GETTER || member->kind == MEMBER_FIELD_SETTER)
        return RANK_FIELD;
    if (!member_is_getter(member) && !member_is_setter(member))
        return RANK_METHOD;
    return member->flags & MEMBER_IS_STATIC ? RANK_STATIC_PROPERTY : RANK_PROPERTY;
}

/* A member's place within a type depends on the rest of the catalog; its stub's name does not. */
static int compare_bindings(const void *left, const void *right)
{
    const struct binding *a = left, *b = right;
    int order = a->rank != b->rank ? COMPARE(a->rank, b->rank) : str_compare(a->stub, b->stub);
    return order ? order : COMPARE(a->member, b->member);
}

static binding_vec choose_members(struct generator *g, const struct module *module)
{
    const struct image_definition *definition = &g->image->definitions[module->type];
    binding_vec bindings = { 0 };
    range_foreach(id, definition->members) {
        const struct image_member *member = &g->image->members[id];
        if (!g->cut.is_wanted[id] || definition->category == CATEGORY_ENUM)
            continue; /* an enum's fields only repeat its constants */
        const char *obstacle = member->flags & MEMBER_IS_EXPOSED
                                   ? yukata_member_obstacle(g->image, id)
                                   : "Udon does not expose it";
        if (obstacle) {
            skip(g, member_text(&g->resolver, id, STYLE_FULL), obstacle);
            continue;
        }
        struct buf stub = { .arena = g->arena };
        buf_printf(&stub, "%s_", module->prefix.ptr);
        yukata_put_member_name(&stub, g->image, id);
        vec_push(g->arena, &bindings, { id, rank_of(member), buf_str(&stub) });
    }
    vec_sort(&bindings, compare_bindings);
    for (size_t i = 0; i < bindings.count; i++) {
        struct binding *binding = &bindings.items[i];
        binding->stub =
            yukata_is_constant(g->image, binding->member) ? STR("") : take_name(g, binding->stub);
    }
    return bindings;
}

static str_vec choose_constants(struct generator *g, const struct module *module)
{
    str_vec names = { 0 };
    range_foreach(i, g->image->definitions[module->type].constants) {
        struct str name = image_str(g->image, g->image->constants[i].name);
        if (policy_check_constant(g->arena, g->cut.policy, g->image, module->type, name).len)
            continue; /* the cut has reported it */
        if (csharp_is_identifier(name))
            vec_push(g->arena, &names, name);
        else
            skip(g, arena_printf(g->arena, "%s.%s", module->name.ptr, name.ptr),
                 "its name is no C# identifier");
    }
    return names;
}

static void put_factory(struct generator *g, struct buf *out, const struct module *module,
                        binding_vec bindings, str_vec constants, bool takes_pointers)
{
    const struct image *image = g->image;
    const char *line = "\n            ";
    /* No pragma silences a constant whose use is an error, such as TextureFormat.ATC_RGB4. */
    buf_puts(out, "        [global::System.Obsolete] // so that it may name obsolete constants\n");
    buf_printf(out,
               "        static %sTypeModule Create_%sModule(global::System.Type baseType = null) {"
               "%svar module = new TypeModule(typeof(",
               takes_pointers ? "unsafe " : "", module->prefix.ptr, line);
    csharp_put_type(out, image, module->type);
    buf_puts(out, "));");
    for (size_t i = 0; i < bindings.count; i++) {
        const struct binding *binding = &bindings.items[i];
        const struct image_member *member = &image->members[binding->member];
        buf_puts(out, line);
        if (binding->stub.len)
            yukata_put_registration(
                out, image, binding->member,
                arena_concat(g->arena, takes_pointers ? STR("&") : STR(""), binding->stub));
        else
            yukata_put_constant(out, image, module->type, member->result,
                                image_str(image, member->name));
    }
    for (size_t i = 0; i < constants.count; i++) {
        buf_puts(out, line);
        yukata_put_constant(out, image, module->type, module->type, constants.items[i]);
    }
    buf_puts(out, "\n            module.ClearTempMembers();\n"
                  "            if (baseType != null) module.BaseModule = baseType.GetModule();\n"
                  "            return module;\n"
                  "        }\n");
}

static void add_module_file(struct generator *g, const struct module *module)
{
    binding_vec bindings = choose_members(g, module);
    str_vec constants = choose_constants(g, module);
    g->out->member_count += bindings.count + constants.count;

    struct buf text = { .arena = g->arena };
    buf_puts(&text, file_head);
    bool has_stubs = false;
    for (size_t i = 0; i < bindings.count; i++) {
        if (!bindings.items[i].stub.len)
            continue;
        has_stubs = true;
        buf_puts(&text, "        ");
        yukata_put_stub(&text, g->image, bindings.items[i].member, bindings.items[i].stub);
        buf_putc(&text, '\n');
    }
    buf_puts(&text, has_stubs ? "\n#if UNITY_EDITOR || !ENABLE_IL2CPP\n" : "");
    put_factory(g, &text, module, bindings, constants, false);
    if (has_stubs) {
        buf_puts(&text, "#else\n");
        put_factory(g, &text, module, bindings, constants, true);
        buf_puts(&text, "#endif\n");
    }
    buf_puts(&text, file_tail);
    vec_push(g->arena, &g->out->files,
             { arena_printf(g->arena, YUKATA_MODULE_FOLDER "/Wrapper.%s.cs", module->name.ptr),
               buf_str(&text) });
}

/* The nearest base that can have a module, short of Object and ValueType; or NO_ID. */
static type_id base_with_module(const struct generator *g, type_id type)
{
    for (type = g->image->definitions[type].base; type != NO_ID;) {
        if (type == TYPE_OBJECT || type == TYPE_SYSTEM_VALUE_TYPE)
            return NO_ID;
        if (type < g->image->count.definitions && csharp_can_name(g->image, type))
            return type;
        type = g->image->definitions[type_definition_id(&g->resolver, type)].base;
    }
    return NO_ID;
}

static void put_module_entry(struct generator *g, struct buf *out, const struct module *module)
{
    bool has_values = !yukata_type_obstacle(g->image, module->type);
    buf_puts(out, "            global::YS.Modules.ModuleLibrary.Register(");
    buf_puts(out, has_values ? "new Variable<" : "typeof(");
    csharp_put_type(out, g->image, module->type);
    buf_printf(out, "%s, () => Create_%sModule(", has_values ? ">()" : ")", module->prefix.ptr);
    type_id base = base_with_module(g, module->type);
    if (base != NO_ID) {
        buf_puts(out, "typeof(");
        csharp_put_type(out, g->image, base);
        buf_putc(out, ')');
    }
    buf_puts(out, "));\n");
}

static void choose_type(struct generator *g, type_id type)
{
    if (type == TYPE_VOID || !csharp_can_name(g->image, type)) {
        skip(g, type_text(&g->resolver, type, STYLE_FULL), "it is generic, or C# cannot name it");
        return;
    }
    for (; type != NO_ID; type = base_with_module(g, type))
        g->has_module[type] = true;
}

static int compare_modules(const void *left, const void *right)
{
    const struct module *a = left, *b = right;
    int order = str_compare(a->name, b->name);
    return order ? order : COMPARE(a->type, b->type);
}

static struct str prefix_of(struct generator *g, struct str name)
{
    struct buf prefix = { .arena = g->arena };
    for (size_t i = 0; i < name.len; i++)
        buf_putc(&prefix, (char)(name.ptr[i] == '.' ? '_' : name.ptr[i]));
    return take_name(g, buf_str(&prefix));
}

static void add_files(struct generator *g)
{
    VEC(struct module) modules = { 0 };
    for (type_id type = 0; type < g->image->count.definitions; type++)
        if (g->has_module[type])
            vec_push(g->arena, &modules,
                     { image_str(g->image, g->image->definitions[type].source_name), type });
    vec_sort(&modules, compare_modules);

    struct buf text = { .arena = g->arena };
    buf_puts(&text, file_head);
    if (g->image->is_partial)
        buf_puts(&text, "        " YUKATA_STARTER_MARK "\n");
    buf_puts(&text, "        static void RegisterModules() {\n");
    for (size_t i = 0; i < modules.count; i++) {
        modules.items[i].prefix = prefix_of(g, modules.items[i].name);
        add_module_file(g, &modules.items[i]);
        put_module_entry(g, &text, &modules.items[i]);
    }
    buf_puts(&text, "        }\n");
    buf_puts(&text, file_tail);
    vec_push(g->arena, &g->out->files, { STR(YUKATA_REGISTER_FILE), buf_str(&text) });
}

enum status yukata_generate(struct arena *arena, const struct image *image,
                            const struct policy *policy, str_vec names,
                            struct yukata_bindings *bindings, struct error *err)
{
    struct generator g = { arena, image, { image, arena }, .out = bindings };
    TRY(cut_make(arena, image, policy, names, &g.cut, err));
    *bindings = (struct yukata_bindings){ .skipped = g.cut.dropped };
    g.has_module = arena_array(arena, bool, image->count.definitions);
    for (type_id type = 0; type < image->count.definitions; type++)
        if (g.cut.is_picked[type] &&
            (names.count || image->definitions[type].flags & DEFINITION_IS_EXPOSED))
            choose_type(&g, type);
    add_files(&g);
    return STATUS_OK;
}
