#include "lang/udonsharp/check/findings.h"

#include "lang/udonsharp/check/rules.h"

bool us_can_be_compiled(const struct us_member *member)
{
    const struct us_type *type = member->part->type;
    if (type->is_external)
        return false;
    return type->is_behaviour || us_is_constant(member) ||
           (us_is_static(member) && member->decl->kind == US_DECL_METHOD);
}

bool us_is_meant_as_behaviour(struct us_compilation *c, const struct us_part *part)
{
    const struct us_node *base = part->decl->bases;
    if (part->type->base_id != NO_ID || !part->type->is_incomplete ||
        part->type->kind != US_DECL_CLASS || !base || base->kind != US_NAME)
        return part->type->is_behaviour;
    struct nearest nearest = nearest_to(base->name.name.text);
    nearest.max_distance = MIN(nearest.max_distance, 2);
    nearest_offer(&nearest, STR("UdonSharpBehaviour"));
    if (nearest.count || us_may_lack_types(c))
        return nearest.count;
    struct us_site site = us_site_of(c, part, NULL);
    return part->file->program_assets ||
           (us_knows_all_types(&site) && us_is_imported(part->scope, STR("UdonSharp")));
}

void us_check_member(struct us_compilation *c, struct us_member *member, struct type_list arguments,
                     struct us_findings *findings)
{
    struct us_binder b = us_binder_for(c, member->part, member, findings);
    const struct udonsharp_instance instance = { member->type_parameters, arguments };
    b.instance = arguments.count ? &instance : NULL;
    b.is_compiled = true;
    if (!member->decl->is_broken) {
        us_check_member_modifiers(&b);
        if (us_can_be_compiled(member))
            us_check_signature(&b);
        us_check_class_member(&b);
    }
    us_bind_bodies(&b);
}

void us_check_part(struct us_compilation *c, const struct us_part *part,
                   struct us_findings *findings)
{
    struct us_binder b = us_binder_for(c, part, NULL, findings);
    b.is_compiled = true;
    if (part->decl->is_broken)
        return;
    if (us_is_meant_as_behaviour(c, part))
        us_check_usings(&b);
    us_check_type_head(&b);
    us_check_class(&b);
}
