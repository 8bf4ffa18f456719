/* The questions around udon/resolve: types, groups, capabilities, signatures. */
#include "tests/support/peer.h"
#include "tests/support/quotes.h"

#include <criterion/criterion.h>

/* The value at `path` of the result, or of the error if the path starts with "error.". */
struct field_case {
    const char *method, *params, *path, *expected;
};

static void check_cases(const char *catalog, const struct field_case *cases, size_t count)
{
    struct peer *peer = peer_connect();
    for (const struct field_case *c = cases; c < cases + count; c++) {
        int id = peer_request(peer, c->method, "{'catalog':%s,%s}", json_quote(str_from(catalog)),
                              double_quoted(c->params));
        json_t *reply = peer_response(peer, id);
        bool is_error = str_starts_with(str_from(c->path), STR("error."));
        const char *actual =
            json_dump_text(json_at(is_error ? reply : json_at(reply, "result"), c->path));
        cr_expect_str_eq(actual, double_quoted(c->expected), "%s %s: %s is %s", c->method,
                         c->params, c->path, actual);
    }
}

#define CHECK(catalog, ...)                                                                        \
    static const struct field_case cases[] = { __VA_ARGS__ };                                      \
    check_cases(catalog, cases, COUNT_OF(cases))

/* clang-format off */
Test(udon_methods, a_type_has_one_identity_under_every_spelling)
{
    CHECK(fixture_path("overloads.json"),
        { "udon/type", "'type':'[int]'", "type.name", "'System.Int32[]'" },
        { "udon/type", "'type':'System::Int32[]'", "type.token", "'SystemInt32Array'" },
        { "udon/type", "'type':'X.Box`1< [X::Kid] >'", "type.name", "'X.Box<X.Kid[]>'" },
        { "udon/type", "'type':'[P]','scope':{'aliases':{'P':'X.Vec'}}", "type.name", "'X.Vec[]'" },
        { "udon/type", "'type':'X.Box<T>'", "type.name", "'X.Box`1'" },
        { "udon/type", "'type':'X.Box<T>','scope':{'typeParameters':['T']}", "type.name", "'X.Box<T>'" },
        { "udon/type", "'type':'X.Box<U>'", "type", "null" },
        { "udon/type", "'runtimeName':'X.Box`1'", "type.typeParameters.0.name", "'T'" },
        { "udon/type", "'runtimeName':'X.Box'", "type", "null" },
        { "udon/type", "'sourceName':'X.Box','arity':1", "type.runtimeName", "'X.Box`1'" },
        { "udon/type", "'sourceName':'X.Box'", "type", "null" },
        { "udon/type", "'token':'XBoxXKidArray'", "type.name", "'X.Box<X.Kid>[]'" },
        { "udon/type", "'type':'X.Kid'", "type.supertypes", "['X.Base','System.Object','X.IRun']" },
        { "udon/type", "'type':'()'", "type.shape", "'void'" },
        { "udon/type", "'type':'u16'", "type.shape", "'value'" },
        { "udon/type", "'type':'X.Wide'", "type.shape", "'enum'" },
        { "udon/type", "'type':'X.IRun'", "type.shape", "'reference'" },
        { "udon/type", "'type':'object[]'", "type.abiAvailable", "true" },
        { "udon/type", "'type':'string[]'", "type.abiAvailable", "false" },
        { "udon/type", "'type':'()'", "type.abiAvailable", "false" },
        { "udon/type", "'type':'X.Kdi'", "diagnostics.0.code", "'SBK2015'" },
        { "udon/type", "'type':'X.Box<'", "error.code", "-32602" },
        { "udon/type", "'type':'[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[i32'", "error.code", "-32013" });
}

Test(udon_methods, each_step_of_resolution_can_be_asked_alone)
{
    CHECK(fixture_path("overloads.json"),
        { "udon/members", "'type':'X.Kid','member':'Run'", "candidates.0.signature", "'XBase.__Run__SystemVoid'" },
        { "udon/members", "'type':'X.Kid','member':'Run'", "candidates.1", "(none)" },
        { "udon/members", "'type':'X.Kid','member':'Run'", "rejected.0.owner", "'X.Kid'" },
        { "udon/members", "'type':'X.Kid','member':'Name'", "candidates.0.signature", "'XKid.__get_Name__SystemString'" },
        { "udon/members", "'type':'X.Kid','member':'new'", "found", "false" },
        { "udon/operators", "'type':'f32','name':'op_Multiply'", "candidates.0.owner", "'X.Vec'" },
        { "udon/operators", "'type':'X.Kid','name':'op_Equality'", "candidates", "[]" },
        { "udon/exactOperator", "'name':'op_Multiply','operands':['X.Vec','f64'],'result':'X.Vec'", "signatures",
          "['XVec.__op_Multiply__XVec_SystemDouble__XVec']" },
        { "udon/exactOperator", "'name':'op_Multiply','operands':['X.Vec','f32'],'result':'X.Vec'", "diagnostics.0.code", "'SBK2027'" },
        { "udon/exactOperator", "'name':'op_LogicalNot','operands':['X.Vec'],'result':'X.Vec'", "signatures", "[]" },
        { "udon/exactOperator", "'name':'op_UnaryNegation','operands':['P'],'result':'P','scope':{'aliases':{'P':'X.Vec'}}", "signatures", "[]" },
        { "udon/checkTypeArguments", "'signature':'XTest.__Echo__T__T','typeArguments':['string']", "valid", "true" },
        { "udon/checkTypeArguments", "'signature':'XTest.__Echo__T__T','typeArguments':['i32']", "diagnostics.0.code", "'SBK2126'" },
        { "udon/checkTypeArguments", "'signature':'XTest.__Echo__T__T','typeArguments':[]", "diagnostics.0.code", "'SBK2127'" },
        { "udon/constant", "'type':'X.Wide','name':'Max'", "value", "'18446744073709551615'" },
        { "udon/constant", "'type':'X.Wide','name':'max'", "value", "null" },
        { "udon/resolve", "'type':'X.Api'", "error.code", "-32602" },
        { "udon/resolve", "'type':'X.Api','member':'W','arguments':[1]", "error.code", "-32602" },
        { "udon/resolve", "'query':'Api.W(i32'", "error.code", "-32602" });
}

Test(udon_methods, capabilities_and_signatures_of_the_real_catalog)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    CHECK(catalog,
        { "udon/exactOperator", "'name':'op_LogicalNot','operands':['bool'],'result':'bool'", "signatures",
          "['SystemBoolean.__op_UnaryNegation__SystemBoolean__SystemBoolean']" },
        { "udon/array", "'type':'[i32]'", "intrinsics.getter", "'SystemInt32Array.__Get__SystemInt32__SystemInt32'" },
        { "udon/array", "'type':'[[i32]]'", "diagnostics.0.code", "'SBK2091'" },
        { "udon/sync", "'type':'[i32]','mode':'none'", "synchronizable", "true" },
        { "udon/sync", "'type':'[i32]','mode':'linear'", "diagnostics.0.code", "'SBK2061'" },
        { "udon/sync", "'type':'f32','mode':'smooth'", "synchronizable", "true" },
        { "udon/sync", "'type':'UnityEngine.Space'", "synchronizable", "false" },
        { "udon/sync", "'type':'(f32, UnityEngine.Color)'", "modes", "['none','linear']" },
        { "udon/sync", "'type':'(f32, object)'", "diagnostics.0.code", "'SBK2118'" },
        { "udon/signature", "'signature':'UnityEngineMeshCollider.__get_enabled__SystemBoolean'", "members.0.owner", "'UnityEngine.Collider'" },
        { "udon/signature", "'signature':'SystemInt32Array.__Clone__SystemObject'", "members.0.owner", "'System.Array'" },
        { "udon/signature", "'signature':'SystemType.__get_Name__SystemString'", "inferred", "true" },
        { "udon/signature", "'signature':'VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomEvent__SystemString__SystemVoid'",
          "members.1.owner", "'VRC.Udon.UdonBehaviour'" },
        { "udon/signature", "'signature':'Branch'", "known", "false" },
        { "udon/signature", "'signature':'SystemArray.__Get__SystemInt32__SystemObject'", "suggestions.0",
          "'SystemObjectArray.__Get__SystemInt32__SystemObject'" },
        { "udon/signature", "'signature':'UnityEngineDebg.__Log__SystemString__SystemVoid'", "suggestions.0",
          "'UnityEngineDebug.__Log__SystemObject__SystemVoid'" });
}

Test(udon_methods, a_miss_tells_what_udon_has_instead)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    CHECK(catalog,
        { "udon/resolve", "'query':'Shader.PropertyToID(string)'", "candidates.1.signature",
          "'VRCSDKBaseVRCShader.__PropertyToID__SystemString__SystemInt32'" },
        { "udon/resolve", "'query':'UnityEngine.Object.Instantiate(GameObject)'", "candidates.11.owner", "'VRCInstantiate'" },
        { "udon/resolve", "'query':'GameObject.AddComponent<Light>()'", "suggestions.0", "'GetComponent'" },
        { "udon/resolve", "'query':'VRCPickup.Drop()'", "diagnostics.0.code", "'SBK2084'" },
        { "udon/resolve", "'query':'VRCPickup.Drop()'", "candidates.0.reason",
          "'Udon has it on a derived type, where Sobakasu does not look'" },
        { "udon/resolve", "'query':'Component.tag'", "candidates.0.reason", "'it is not exposed to Udon'" },
        { "udon/type", "'token':'VRCInstantiate','members':true", "type.members.0.name", "'Instantiate'" });
}

#define FIRST_HIT(text, declaration) { "udon/search", "'query':'" text "'", "hits.0.declaration", "'" declaration "'" }

Test(udon_methods, search_puts_first_what_a_person_means)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    CHECK(catalog,
        { "udon/search", "'query':'tr.setpos'", "hits.0.owner", "'UnityEngine.Transform'" },
        { "udon/search", "'query':'player teleport'", "hits.0.name", "'TeleportTo'" },
        { "udon/search", "'query':'player teleprot'", "hits.0.name", "'TeleportTo'" },
        { "udon/search", "'query':'get component'", "hits.0.name", "'GetComponent'" },
        { "udon/search", "'query':'light enabled'", "hits.0.signature", "'UnityEngineLight.__get_enabled__SystemBoolean'" },
        { "udon/search", "'query':'raycast'", "hits.0.owner", "'UnityEngine.Physics'" },
        FIRST_HIT("position", "Vector3 Transform.position { get; }"),
        FIRST_HIT("set active", "void GameObject.SetActive(bool value)"),
        FIRST_HIT("set position", "Vector3 Transform.position { set; }"),
        { "udon/search", "'query':'set text'", "hits.0.name", "'text'" },
        FIRST_HIT("debug log", "static void Debug.Log(object message)"),
        FIRST_HIT("vector3", "struct UnityEngine.Vector3"),
        FIRST_HIT("Vector3 +", "Vector3 Vector3.operator +(Vector3 a, Vector3 b)"),
        { "udon/search", "'query':'int <'", "hits.0.signature", "'SystemInt32.__op_LessThan__SystemInt32_SystemInt32__SystemBoolean'" },
        { "udon/search", "'query':'Quaternion * Vector3'", "hits.0.owner", "'UnityEngine.Quaternion'" },
        FIRST_HIT("TIME delta", "static f32 Time.deltaTime { get; }"),
        FIRST_HIT("space world", "Space.World = 0"),
        FIRST_HIT("UnityEngineLight.__set_range__SystemSingle__SystemVoid", "f32 Light.range { set; }"),
        { "udon/search", "'query':'GetComponentInChildren','parameter':'bool','result':'UnityEngine.Component'", "total", "2" },
        { "udon/search", "'query':'IsDestroyed'", "hits.0.copies", "30" },
        { "udon/search", "'query':'component tag','exposed':false,'kinds':['get']", "hits.0.signature", "null" },
        { "udon/search", "'query':'lerp','result':'UnityEngine.Color'", "hits.0.owner", "'UnityEngine.Color'" },
        { "udon/search", "'query':'','parameter':'UnityEngine.LightType'", "hits.0.name", "'type'" },
        { "udon/search", "'query':'position','offset':1,'limit':1", "hits.0.kind", "'set'" },
        { "udon/search", "'query':'position','offset':1,'limit':1", "hits.1", "(none)" },
        { "udon/search", "'query':'qqqqzzzz'", "total", "0" },
        { "udon/search", "'query':'a','kinds':['thing']", "error.code", "-32602" });
}
/* clang-format on */
