/* program.h: a program that is ready to run, whether it came from assembly text or an asset.
 *
 * It never changes, so any number of behaviours and worlds may share it.
 */
#ifndef VM_PROGRAM_H
#define VM_PROGRAM_H

#include "lang/asset/asset.h"
#include "lang/asset/origin.h"
#include "vm/callee.h"

struct policy;

struct variable {
    struct str name; /* empty for a slot that only the code knows */
    type_id type;    /* Object if the catalog lacks it */
    bool is_exported;
    bool is_operand;   /* of some instruction */
    type_id this_type; /* if it starts as `this`, the type of that; else TYPE_VOID */
};

struct instruction {
    enum uasm_opcode opcode;
    uint32_t address;
    uint32_t operand; /* an index: of a variable, an extern or an instruction; or NO_ID */
};

struct entry_point {
    struct str name;
    uint32_t instruction;
    bool is_exported, is_network_callable;
    str_vec parameters; /* of a network call */
};

struct program {
    struct str name; /* Door */
    const char *path;
    const struct uasm_program *text; /* one of these two is set */
    const struct asset *asset;

    VEC(struct variable) variables;
    VEC(struct instruction) code;
    uint32_t code_bytes;
    VEC(struct entry_point) entries;
    VEC(struct callee) externs; /* each distinct one, bound to what is built in */
    struct map variables_by_name, events;
    int32_t update_order;

    diagnostic_vec refusals; /* if there are any, it may not run; places are in the text, if any */
};

/* The programs that one command has read. Start one with the first three fields. */
struct programs {
    struct arena *arena;
    struct resolver resolver;
    const struct policy *policy; /* or NULL */
    struct origins origins;
    struct binder binder;
    struct map by_path, types_by_name;
    str_vec warnings;
};

/* `path` is assembly, an asset, or a source that has one. Each is read once. */
enum status program_load(struct programs *programs, const char *path, const struct program **out,
                         struct error *err);

/* A NUL follows `source`. */
const struct program *program_of_text(struct programs *programs, const char *path,
                                      struct str source);
const struct program *program_of_asset(struct programs *programs, const char *path,
                                       const struct asset *asset);

/* With what is built in for it, if anything is. */
struct callee programs_callee(struct programs *programs, extern_id id);

/* The type that an asset names so, such as System.Int32[]; NO_ID if the catalog lacks it. */
type_id programs_type(struct programs *programs, struct str name);

uint32_t program_variable(const struct program *program, struct str name); /* or NO_ID */
const struct entry_point *program_event(const struct program *program,
                                        struct str name); /* or NULL */

/* For names that a person gave: the failure says what there is. An event may go by any of its
 * names, such as Interact. */
enum status program_find_variable(const struct program *program, struct str name, uint32_t *index,
                                  struct error *err);
enum status program_find_event(const struct program *program, struct str name,
                               const struct entry_point **event, struct error *err);

/* The variable behind a parameter of an UdonSharp method; NO_ID if that is not certain. */
uint32_t program_parameter(const struct program *program, const struct entry_point *method,
                           struct str name);

/* The index of the instruction there; their count beyond the code; NO_ID inside an instruction. */
uint32_t program_instruction_at(const struct program *program, uint64_t address);

/* "door.uasm:7:3", or "Door.cs" for an asset. */
struct str program_place(struct arena *arena, const struct program *program, struct span span);

/* "door.uasm:7:3: error: Udon has no type 'Foo' [unknown-type]" */
struct str program_refusal_text(struct arena *arena, const struct program *program,
                                const struct diagnostic *refusal);

/* An instruction as a person would read it. */
struct str program_instruction_text(struct arena *arena, const struct program *program,
                                    uint32_t instruction);

#endif
