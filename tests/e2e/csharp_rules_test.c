/* csharp_rules_test.c: call plans under the csharp rules. Which member wins is compared with Roslyn
 * by `make test-roslyn`; what Udon runs for it is checked here. */
#include "tests/support/catalogs.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>

#define RULES_CATALOG fixture_path("csharp-rules.json")

struct row {
    const char *query;
    /* The extern or "value" if there is a selection; then "params N", each conversion as
     * operand:extern, and each diagnostic's code. "System" is left out throughout. */
    const char *plan;
    const char *mentions; /* somewhere in the reply */
};

static void append_abridged(struct buf *out, const char *text)
{
    struct str rest = str_from(text), before;
    while (str_cut(rest, STR("System"), &before, &rest))
        buf_append(out, before);
    buf_append(out, before);
}

static void append_selection(struct buf *out, const json_t *selected)
{
    const char *signature = text_at(selected, "signature");
    append_abridged(out, *signature ? signature : "value");
    if (json_at(selected, "params"))
        buf_printf(out, " params %s", json_dump_text(json_at(selected, "params.length")));

    size_t i;
    const json_t *step;
    json_array_foreach(json_at(selected, "conversions"), i, step) {
        buf_printf(out, " %s", json_dump_text(json_at(step, "operand")));
        if (json_at(step, "element"))
            buf_printf(out, "[%s]", json_dump_text(json_at(step, "element")));
        buf_putc(out, ':');
        append_abridged(out, *text_at(step, "signature") ? text_at(step, "signature")
                                                         : text_at(step, "kind"));
    }
}

static const char *plan_of(const json_t *reply)
{
    struct buf out = { .arena = test_arena() };
    if (json_is_object(json_at(reply, "selected")))
        append_selection(&out, json_at(reply, "selected"));

    size_t i;
    const json_t *diagnostic;
    json_array_foreach(json_at(reply, "diagnostics"), i, diagnostic)
        buf_printf(&out, "%s%s", out.len ? " " : "", text_at(diagnostic, "code"));
    return buf_str(&out).ptr;
}

static json_t *ask(struct peer *peer, const char *catalog, const char *query)
{
    return peer_call(peer, "udon/resolve", "{'catalog':%s,'rules':'csharp','query':%s}",
                     json_quote(str_from(catalog)), json_quote(str_from(query)));
}

/* The order of a catalog's lists must not show in any answer. */
static void check_rows(const char *catalog, const struct row *rows, size_t count)
{
    struct peer *peer = peer_connect();
    const char *shuffled =
        write_file(scratch("shuffled.json"), shuffled_catalog(read_file(catalog), 7));
    for (const struct row *row = rows; row < rows + count; row++) {
        const json_t *reply = ask(peer, catalog, row->query);
        const char *text = without_catalog_id(reply);
        cr_expect_str_eq(plan_of(reply), row->plan, "%s: expected \"%s\", got \"%s\"", row->query,
                         row->plan, plan_of(reply));
        if (row->mentions)
            expect_contains(text, row->mentions);
        cr_expect_str_eq(without_catalog_id(ask(peer, shuffled, row->query)), text, "%s",
                         row->query);
    }
}

/* clang-format off */
static const struct row zoo_rows[] = {
    /* Conversions of arguments. */
    { "Keeper.Weigh(byte)", "ZooKeeper.__Weigh__Int16__Void 0:Convert.__ToInt16__Byte__Int16" },
    { "Keeper.Weigh(Diet)", "ZooKeeper.__Weigh__Object__Void" },
    { "Keeper.Pet(Dog)", "ZooKeeper.__Pet__ZooAnimal__Void" },
    { "Keeper.Pet(Lion)", "CS0121" },
    { "Keeper.Herd(List<Cat>)", "ZooKeeper.__Herd__CollectionsGenericIEnumerableZooAnimal__Void" },
    { "Keeper.Fence(int)", "ZooKeeper.__Fence__ZooMetres__Void 0:Convert.__ToSingle__Int32__Single "
                           "0:ZooMetres.__op_Implicit__Single__ZooMetres" },
    { "Keeper.Label(byte)", "CS0457" },
    { "Keeper.Label(Diet)", "not-exposed", "with the conversion from Diet to Tag" },
    { "Keeper.Count(int)", "not-exposed", "Nullable<int>" },
    { "Keeper.Map(float[])", "CS1503" },

    /* params, ref and out. */
    { "Keeper.Sum(long, int)", "ZooKeeper.__Sum__Int64Array__Void params 2 0[1]:Convert.__ToInt64__Int32__Int64",
      "SystemInt64Array.__Set__" },
    { "Keeper.Sum(long[])", "ZooKeeper.__Sum__Int64Array__Void" },
    { "Keeper.Log(string)", "ZooKeeper.__Log__String_ObjectArray__Void params 0" },
    { "Keeper.Mix(Dog)", "not-exposed", "a new Dog[]" },
    { "Keeper.Find(null, out Animal)", "ZooKeeper.__Find__String_ZooAnimalRef__Boolean",
      "\"result\":\"System.Boolean\"" },
    { "Keeper.Find(string, out Cat)", "CS1503", "exactly Animal" },
    { "Keeper.Swap(int, ref int)", "CS1620" },
    { "Keeper.Weigh(ref long)", "CS1615" },

    /* Lookup. */
    { "Cat.Feed(int)", "ZooCat.__Feed__Double__Void 1:Convert.__ToDouble__Int32__Double" },
    { "Cat.Walk(int)", "ZooAnimal.__Walk__Int32__Void" },
    { "Diet.ToString()", "Object.__ToString__String" },
    { "IPet.ToString()", "Object.__ToString__String" },
    { "Lion.Name", "ZooLion.__get_Name__String" },
    { "Cat.Name = null", "ZooAnimal.__set_Name__String__Void" },
    { "Dog.Breed", "ZooDog.__get_Breed__String" },
    { "Dog.Fetch(out int)", "ZooDog.__Fetch__Int32Ref__Void" },
    { "Dog.Legs = int", "CS0200" },
    { "Dog.Age = long", "CS0266" },
    { "Dog.Agee", "CS1061", "\"suggestions\":[\"Age\"" },
    { "List<int>.Add(int)", "not-exposed" },
    { "Keeper.Tame(Lion)", "not-exposed", "is exposed and fits: ZooKeeper.__Tame__ZooAnimal__SystemVoid" },
    { "Keeper.Pair(?, ?)", "" },

    /* Generics. */
    { "Vet.Same(int, long)", "ZooVet.__Same__T_T__T 0:Convert.__ToInt64__Int32__Int64" },
    { "Vet.First(List<Cat>)", "ZooVet.__First__IEnumerableT__T", "\"result\":\"Zoo.Cat\"" },
    { "Vet.Best(Lion)", "ZooVet.__Best__T__T" },
    { "Vet.Best(Tag)", "CS0315" },
    { "Vet.Box(string)", "ZooVet.__Box__Object__Void" },
    { "Vet.Own()", "CS0411" },

    /* new, indexers and arrays. */
    { "new Metres()", "value" },
    { "new Dog()", "not-exposed" },
    { "new Animal()", "CS0144" },
    { "Cage[int, int] = byte", "ZooCage.__set_Item__Int32_Int64_Int32__Void 2:Convert.__ToInt64__Int32__Int64 "
                               "3:Convert.__ToInt32__Byte__Int32" },
    { "Cage[string] = Cat", "CS0200" },
    { "long[][long]", "Int64Array.__Get__Int32__Int64 1:Convert.__ToInt32__Int64__Int32" },
    { "Lion[][int]", "ZooAnimalArray.__Get__Int32__ZooAnimal", "\"result\":\"Zoo.Lion\"" },
    { "Lion[][int] = Dog", "CS0029" },
    { "Metres[][int]", "not-exposed" },
    { "new Lion[](int)", "ZooAnimalArray.__ctor__Int32__ZooAnimalArray array-stand-in" },

    /* Operators. */
    { "Metres + float", "ZooMetres.__op_Addition__ZooMetres_ZooMetres__ZooMetres "
                        "1:ZooMetres.__op_Implicit__Single__ZooMetres" },
    { "Metres + Feet", "CS0034" },
    { "Lion == null", "ZooAnimal.__op_Equality__ZooAnimal_ZooAnimal__Boolean" },
    { "!Dog", "Boolean.__op_LogicalNot__Boolean__Boolean 0:ZooAnimal.__op_Implicit__ZooAnimal__Boolean" },
    { "Cage == Cage", "Object.__op_Equality__Object_Object__Boolean" },
    { "Cage == Dog", "CS0019" },
    { "Metres == null", "not-exposed", "nullable" },
    { "-uint", "Int64.__op_UnaryNegation__Int64__Int64 0:Convert.__ToInt64__UInt32__Int64" },
    { "+int", "value" },
    { "string + Diet", "String.__Concat__Object_Object__String" },
    { "Diet | Diet", "Int32.__op_BitwiseOr__Int32_Int32__Int32 0:Convert.__ToInt32__Object__Int32 "
                     "1:Convert.__ToInt32__Object__Int32 2:enum enum-from-number", "\"result\":\"Zoo.Diet\"" },

    /* Conversions on their own. */
    { "(Animal) Cat", "value" },
    { "(Cat) Animal", "value CS0266" },
    { "(int) object", "value 0:unboxing CS0266" },
    { "(Dog) Cat", "CS0030" },
    { "(decimal) int", "Decimal.__op_Implicit__Int32__Decimal" },
    { "(float) char", "Convert.__ToSingle__Int32__Single 0:Convert.__ToInt32__Char__Int32" },
    { "(int) float", "Convert.__ToInt32__Double__Int32 0:Convert.__ToDouble__Single__Double "
                     "0:Math.__Truncate__Double__Double CS0266 checked-conversion" },
    { "(double) Metres", "ZooMetres.__op_Explicit__ZooMetres__Single 1:Convert.__ToDouble__Single__Double CS0266" },
};

/* What users of other Udon compilers have reported. */
static const struct row sdk_rows[] = {
    { "System.Type.Name", "Type.__get_Name__String" },
    { "GameObject.GetComponent<Transform>()", "UnityEngineGameObject.__GetComponent__T",
      "[{\"role\":\"instance\",\"name\":\"instance\",\"type\":\"UnityEngineGameObject\",\"direction\":\"in\"},"
      "{\"role\":\"type\",\"name\":\"T\",\"type\":\"SystemType\",\"direction\":\"in\"},"
      "{\"role\":\"result\",\"name\":\"result\",\"type\":\"UnityEngineTransform\",\"direction\":\"out\"}]" },
    { "UdonBehaviour.gameObject", "UnityEngineComponent.__get_gameObject__UnityEngineGameObject" },
    { "UdonBehaviour.SendCustomEvent(string)",
      "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomEvent__String__Void" },
    { "float * float", "Single.__op_Multiplication__Single_Single__Single" },
    { "float * UnityEngine.Vector2", "UnityEngineVector2.__op_Multiply__Single_UnityEngineVector2__UnityEngineVector2" },
    { "uint % uint", "not-exposed", "the operator uint % uint" },
    { "int < uint", "Int64.__op_LessThan__Int64_Int64__Boolean 0:Convert.__ToInt64__Int32__Int64 "
                    "1:Convert.__ToInt64__UInt32__Int64" },
    { "LightType <= LightType", "Int32.__op_LessThanOrEqual__Int32_Int32__Boolean "
                                "0:Convert.__ToInt32__Object__Int32 1:Convert.__ToInt32__Object__Int32" },
    { "DataDictionary.ContainsKey(int)", "VRCSDK3DataDataDictionary.__ContainsKey__VRCSDK3DataDataToken__Boolean "
                                         "1:VRCSDK3DataDataToken.__op_Implicit__Int32__VRCSDK3DataDataToken" },
    { "Debug.LogFormat(string)", "UnityEngineDebug.__LogFormat__String_ObjectArray__Void params 0",
      "SystemObjectArray.__ctor__SystemInt32__SystemObjectArray" },
    { "(uint) int", "Convert.__ToUInt32__Int32__UInt32 CS0266 checked-conversion", "where a C# cast wraps" },
    { "int[][][int]", "ObjectArray.__Get__Int32__Object", "\"result\":\"System.Int32[]\"" },
    { "UnityEngine.Object.Instantiate(GameObject)", "not-exposed", "to Udon; Udon has VRCInstantiate.Instantiate instead" },
    { "Application.Quit()", "not-exposed", "Application.Quit()" },
    { "WindZone.radius", "CS0246", "'WindZone'; the catalog lacks it, so Udon cannot use it" },

    /* Literals, omitted arguments and what else the supplement adds. */
    { "uint ^ 1", "UInt32.__op_LogicalXor__UInt32_UInt32__UInt32" },
    { "Math.Max(uint, 1)", "Math.__Max__UInt32_UInt32__UInt32" },
    { "ulong + 1", "UInt64.__op_Addition__UInt64_UInt64__UInt64" },
    { "new Color32(255, 0, 0, 255)", "UnityEngineColor32.__ctor__Byte_Byte_Byte_Byte__UnityEngineColor32" },
    { "new Color32(256, 0, 0, 255)", "CS1503" },
    { "byte[][int] = 0", "ByteArray.__Set__Int32_Byte__Void" },
    { "byte[][int] = 256", "CS0031" },
    { "Light.range = 1.5", "CS0664" },
    { "LightType == 0", "Int32.__op_Equality__Int32_Int32__Boolean 0:Convert.__ToInt32__Object__Int32" },
    { "LightType == 1", "CS0019" },
    { "UdonBehaviour.SendCustomEventDelayedSeconds(string, float)",
      "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomEventDelayedSeconds__String_Single_VRCUdonCommonEnumsEventTiming__Void",
      "\"defaults\":[{\"operand\":3,\"value\":\"0\"}]" },
    { "string.Split(string)", "String.__Split__String_StringSplitOptions__StringArray" },
    { "string.Split(char)", "String.__Split__Char_StringSplitOptions__StringArray" },
    { "string.Split(char, char)", "String.__Split__CharArray__StringArray params 2" },
    { "VRCStringDownloader.LoadUrl(VRCUrl)",
      "VRCSDK3StringLoadingVRCStringDownloader.__LoadUrl__VRCSDKBaseVRCUrl_VRCUdonCommonInterfacesIUdonEventReceiver__Void",
      "\"defaults\":[{\"operand\":1,\"value\":null}]" },
    { "VRCUnityVideoPlayer.Play()", "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__Play__Void" },
    { "VRCAVProVideoPlayer.PlayURL(VRCUrl)", "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__PlayURL__VRCSDKBaseVRCUrl__Void" },
    { "GameObject.GetComponent<VRCPickup>()", "UnityEngineGameObject.__GetComponent__T broken-extern" },
    { "Mathf.Lerp(t: int, a: float, b: float)", "UnityEngineMathf.__Lerp__Single_Single_Single__Single 2:Convert.__ToSingle__Int32__Single" },
    { "Renderer.UpdateGIMaterials()", "UnityEngineRendererExtensions.__UpdateGIMaterials__UnityEngineRenderer__Void" },
    { "(Vector3) * float", "UnityEngineVector3.__op_Multiply__UnityEngineVector3_Single__UnityEngineVector3" },
    { "int++", "CS1019", "ask about +" },
    { "int.TryParse(string, out var n)", "Int32.__TryParse__String_Int32Ref__Boolean" },
    { "VRCInstantiate.Instantiate(GameObject)", "VRCInstantiate.__Instantiate__UnityEngineGameObject__UnityEngineGameObject" },
    { "string + string", "String.__op_Addition__String_String__String" },
    { "int[].Length", "Int32Array.__get_Length__Int32" },
    { "StringBuilder[int]", "TextStringBuilder.__get_Chars__Int32__Char" },
    { "string[int]", "not-exposed" },
    { "bool && Transform", "Boolean.__op_ConditionalAnd__Boolean_Boolean__Boolean "
                           "1:UnityEngineObject.__op_Implicit__UnityEngineObject__Boolean no-short-circuit" },
};
/* clang-format on */

Test(csharp_rules, plans_each_kind_of_expression)
{
    check_rows(RULES_CATALOG, zoo_rows, COUNT_OF(zoo_rows));
}

Test(csharp_rules, answers_the_cases_from_the_field)
{
    check_rows(NEED_DATA(FULL_CATALOG), sdk_rows, COUNT_OF(sdk_rows));
}

Test(csharp_rules, an_unknown_type_spoils_only_its_own_query_in_a_batch)
{
    const char *const types[] = { "Zoo.Cat", "NoSuchType", "Zoo.Dog" };
    struct buf batch = { .arena = test_arena() };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        buf_puts(&batch,
                 json_text("%c{'jsonrpc':'2.0','id':%zu,'method':'udon/resolve','params':{"
                           "'catalog':%s,'rules':'csharp','type':'Zoo.Vet','member':'Own',"
                           "'typeArguments':['%s']}}",
                           i ? ',' : '[', i, json_quote(str_from(RULES_CATALOG)), types[i]));
    buf_putc(&batch, ']');

    struct peer *peer = peer_connect();
    peer_send(peer, buf_str(&batch));
    const json_t *replies = peer_receive(peer);
    cr_expect_str_eq(text_at(replies, "0.result.selected.result"), "Zoo.Cat");
    cr_expect_eq(json_array_size(json_at(replies, "1.result.diagnostics")), 1);
    expect_contains(text_at(replies, "1.result.diagnostics.0.message"), "NoSuchType");
    cr_expect_str_eq(text_at(replies, "2.result.selected.result"), "Zoo.Dog");
}
