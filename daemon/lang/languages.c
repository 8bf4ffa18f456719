/* languages.c: the languages that tsuyu knows. */
#include "lang/language.h"

#include "lang/paths.h"

const struct language *const languages[LANGUAGE_COUNT] = { &sobakasu_language, &uasm_language,
                                                           &udonsharp_language };

size_t language_index(const struct language *language)
{
    size_t index = 0;
    while (index + 1 < LANGUAGE_COUNT && languages[index] != language)
        index++;
    return index;
}

const struct language *language_by_path(struct str path)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        if (name_ends_with(path, languages[i]->suffix))
            return languages[i];
    }
    return NULL;
}

const struct language *language_by_id(struct str id)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        if (str_is(id, languages[i]->id))
            return languages[i];
    }
    return NULL;
}
