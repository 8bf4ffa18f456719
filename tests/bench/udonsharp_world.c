#include "tests/bench/udonsharp_world.h"

#include "tests/support/editor.h"

/* Each @ becomes a number, and each ~ the class of another file. */
static const char unit[] =
    "\n    [UdonSynced] private float level@ = 0.5f;\n"
    "    public Light[] lamps@;\n\n"
    "    /// <summary>Moves one step, and tells the others.</summary>\n"
    "    public void Step@()\n"
    "    {\n"
    "        if (!Networking.IsOwner(gameObject) || lamps@ == null)\n"
    "            return;\n"
    "        level@ = Mathf.Clamp(level@ + Time.deltaTime * 2, 0f, 1f);\n"
    "        for (int i = 0; i < lamps@.Length; i++)\n"
    "        {\n"
    "            Vector3 goal = new Vector3(i, level@, 0) + Vector3.up * 0.25f;\n"
    "            lamps@[i].transform.position = Vector3.Lerp(transform.position, goal, level@);\n"
    "            lamps@[i].intensity = i % 2 == 0 ? level@ : 1 - level@;\n"
    "        }\n"
    "        var other = GetComponent<~>();\n"
    "        if (other != null && other.Count(@) > 3)\n"
    "        {\n"
    "            Debug.Log($\"{Networking.LocalPlayer.displayName} reached {level@}\");\n"
    "            other.SendCustomEvent(nameof(other.Step0));\n"
    "        }\n"
    "        RequestSerialization();\n"
    "    }\n";

const char *generate_behaviour(size_t number, size_t lines)
{
    struct buf text = { .arena = test_arena() };
    buf_printf(&text,
               "using UdonSharp;\nusing UnityEngine;\nusing VRC.SDKBase;\n\n"
               "public class Part%zu : UdonSharpBehaviour\n{\n"
               "    public int Count(int start) { return start + 1; }\n",
               number);
    for (size_t i = 0; i * count_lines(unit) < lines; i++) {
        for (const char *c = unit; *c; c++) {
            if (*c == '~')
                buf_printf(&text, "Part%zu", number / 2);
            else if (*c == '@')
                buf_put_uint(&text, i);
            else
                buf_putc(&text, *c);
        }
    }
    buf_puts(&text, "}\n");
    return buf_str(&text).ptr;
}

const char *generate_udonsharp_world(const char *name, size_t lines)
{
    write_file(scratch(text_of("%s/tsuyu.json", name)),
               str_from(json_text("{'catalog':'%s'}", data_path(FULL_CATALOG))));
    write_file(scratch(text_of("%s/Packages/manifest.json", name)), STR("{}"));
    for (size_t i = 0; i < lines / FILE_LINES; i++)
        write_file(scratch(text_of("%s/Assets/%zu/Part%zu.cs", name, i / 20, i)),
                   str_from(generate_behaviour(i, FILE_LINES)));
    return scratch(name);
}
