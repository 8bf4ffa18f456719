/* log.c: Debug.Log and its kin. */
#include "vm/builtins/builtins.h"
#include "vm/values/text.h"

enum level { LEVEL_PLAIN, LEVEL_WARNING, LEVEL_ERROR };

static bool write_log(struct machine *m, enum level level, struct str line)
{
    struct str prefix = level == LEVEL_ERROR ? STR("error: ") : STR("warning: ");
    if (level == LEVEL_PLAIN)
        m->log(m->log_context, m->output, line);
    else
        m->log(m->log_context, stderr, arena_concat(&m->spare, prefix, line));
    return true;
}

bool log_error(struct machine *m, struct str line)
{
    return write_log(m, LEVEL_ERROR, line);
}

static bool log_value(const struct call *call)
{
    struct machine *m = call->m;
    struct buf line = { .arena = &m->spare };
    if (call->v[0]->type == TYPE_VOID)
        buf_puts(&line, "Null");
    else if (text_add_value(m, call->v[0], STR("")))
        buf_append(&line, units_to_utf8(&m->spare, text_so_far(m)));
    else
        value_describe(m, &line, call->v[0]);
    return write_log(call->m, (enum level)variant_of(call), buf_str(&line));
}

static bool log_format(const struct call *call)
{
    return format_operands(call, operand_type(call, 0) != TYPE_STRING) &&
           write_log(call->m, (enum level)variant_of(call),
                     units_to_utf8(&call->m->spare, text_so_far(call->m)));
}

const struct builtin log_builtins[] = {
    { "Debug.Log Object ...", log_value, .variant = LEVEL_PLAIN },
    { "Debug.LogFormat String|UnityEngineObject ...", log_format, .variant = LEVEL_PLAIN },
    { "Debug.LogWarning Object ...", log_value, .variant = LEVEL_WARNING },
    { "Debug.LogWarningFormat String|UnityEngineObject ...", log_format, .variant = LEVEL_WARNING },
    { "Debug.LogError Object ...", log_value, .variant = LEVEL_ERROR },
    { "Debug.LogErrorFormat String|UnityEngineObject ...", log_format, .variant = LEVEL_ERROR },
    { 0 },
};
