/* languages.c: the languages that tsuyu knows. */
#include "lang/language.h"

const struct language *const languages[LANGUAGE_COUNT] = { &uasm_language };

const struct language *language_by_path(struct str path)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        if (str_ends_with(path, str_from(languages[i]->suffix)))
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
