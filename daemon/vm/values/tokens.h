/* tokens.h: DataToken, which wraps a value for a DataList or a DataDictionary. */
#ifndef VM_TOKENS_H
#define VM_TOKENS_H

#include "vm/values/table.h"

/* The SDK's DataError. */
enum data_error {
    DATA_NO_ERROR,
    DATA_KEY_DOES_NOT_EXIST,
    DATA_TYPE_MISMATCH,
    DATA_TYPE_UNSUPPORTED,
    DATA_VALUE_UNSUPPORTED,
    DATA_UNABLE_TO_PARSE,
    DATA_INDEX_OUT_OF_RANGE,
    DATA_ERROR_COUNT,
};

const char *token_type_name(int64_t type);
const char *data_error_name(int64_t error);

/* The type of a token's content, and back; TOKEN_REFERENCE for a type that has no other. */
type_id token_content_type(const struct machine *m, enum token_type type);
enum token_type token_type_for(const struct machine *m, type_id content);

/* An error's content is its message, or null. */
struct value token_content(const struct machine *m, const struct value *token);

/* As the token type that suits the content, or as a Reference. `out` may be `content`. */
bool token_wrap(struct machine *m, const struct value *content, struct value *out);
bool token_refer(struct machine *m, const struct value *content, struct value *out);

bool token_fail(struct machine *m, enum data_error error, struct str message, struct value *out);

static inline bool token_is_number(const struct value *token)
{
    return token->token_type >= TOKEN_SBYTE && token->token_type <= TOKEN_DOUBLE;
}

static inline size_t container_count(const struct object *container)
{
    return container->kind == OBJECT_TABLE ? table_count(container) : container->length;
}

#endif
