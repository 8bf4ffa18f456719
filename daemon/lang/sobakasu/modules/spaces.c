/* spaces.c: the catalog's names as a tree, which is built on first use. */
#include "lang/sobakasu/modules/spaces.h"

static struct clr_space *add_space(struct library *library, struct str dotted, bool is_exposed)
{
    struct clr_space *space = map_get(&library->spaces, dotted);
    if (space && space->is_exposed >= is_exposed)
        return space;
    size_t dot = str_find_last(dotted, '.');
    struct str outer = str_slice(dotted, 0, dot == STR_NOT_FOUND ? 0 : dot);
    struct clr_space *parent = dotted.len ? add_space(library, outer, is_exposed) : NULL;
    if (!space) {
        space = arena_new(&library->arena, struct clr_space);
        *space = (struct clr_space){ str_skip(dotted, dot == STR_NOT_FOUND ? 0 : dot + 1), NO_ID };
        map_put(&library->arena, &library->spaces, dotted, space);
        if (parent) {
            space->next = parent->first_child;
            parent->first_child = space;
        }
    }
    space->is_exposed = is_exposed;
    return space;
}

const struct clr_space *sbk_clr_space(struct library *library, struct str dotted)
{
    const struct image *image = library->image;
    if (!library->spaces.entries.count) {
        add_space(library, STR(""), true);
        for (type_id id = 0; id < image->count.definitions; id++) {
            const struct image_definition *definition = &image->definitions[id];
            bool is_exposed = (definition->flags & DEFINITION_IS_EXPOSED) ||
                              (image->types[id].flags & TYPE_IS_ABI_AVAILABLE) ||
                              IMAGE_LOOKUP(image, generics_by_name, image->types[id].name).count;
            struct clr_space *space =
                add_space(library, image_str(image, definition->source_name), is_exposed);
            space->type = MIN(space->type, id);
        }
    }
    return map_get(&library->spaces, dotted);
}
