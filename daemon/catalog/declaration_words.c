#include "catalog/declaration_words.h"

const struct flag_word type_words[] = {
    { "complete", DEFINITION_IS_COMPLETE },
    { "amend", DEFINITION_IS_DECLARED },
    { "abstract", DEFINITION_IS_ABSTRACT },
    { "sealed", DEFINITION_IS_SEALED },
    { "constructible", DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR },
    { "refused", DEFINITION_IS_OBSOLETE_ERROR },
    { "obsolete", DEFINITION_IS_OBSOLETE },
};

const struct flag_word member_words[] = {
    { "protected", MEMBER_IS_PROTECTED }, { "static", MEMBER_IS_STATIC },
    { "virtual", MEMBER_IS_VIRTUAL },     { "override", MEMBER_IS_OVERRIDE },
    { "abstract", MEMBER_IS_ABSTRACT },   { "extension", MEMBER_IS_EXTENSION },
    { "const", MEMBER_IS_CONSTANT },      { "refused", MEMBER_IS_OBSOLETE_ERROR },
    { "obsolete", MEMBER_IS_OBSOLETE },
};

const struct flag_word constraint_words[] = {
    { "class", CONSTRAINT_REFERENCE_TYPE },
    { "struct", CONSTRAINT_VALUE_TYPE },
    { "new", CONSTRAINT_DEFAULT_CONSTRUCTOR },
};

const char *const member_kind_words[] = { "constructor", "method", "get",   "set",
                                          "read",        "write",  "event", "operator" };

const char *const type_keywords[] = { "void",  "object", "string", "bool",   "char",   "sbyte",
                                      "short", "int",    "long",   "byte",   "ushort", "uint",
                                      "ulong", "float",  "double", "decimal" };
