-- Uses tsuyu through Neovim's own client, in the door world.
local PATIENCE_MS = 30000

local function wait_for(what, condition)
  assert(vim.wait(PATIENCE_MS, condition, 10), "never saw " .. what)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function wait_for_errors(count)
  wait_for(count .. " errors", function()
    return #errors() == count
  end)
end

local function buffer_has(text)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"):find(text, 1, true) ~= nil
end

local function wait_for_text(text)
  wait_for(text, function()
    return buffer_has(text)
  end)
end

local function open(path)
  vim.cmd.edit(path)
  wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
end

local function move_to(pattern)
  assert(vim.fn.search(pattern, "w") > 0, pattern)
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, place, PATIENCE_MS, 0).result
end

local function sobakasu()
  open("Assets/door.sobakasu")
  assert(vim.bo.commentstring == "// %s")
  wait_for("semantic tokens", function()
    return #(vim.lsp.semantic_tokens.get_at_pos(0, 4, 7) or {}) > 0
  end)

  vim.fn.append(17, "    /* 扉🚪 */ let here = state.hinge.local_positoin;")
  wait_for_errors(1)
  move_to("local_positoin")
  assert(errors()[1].col == vim.fn.col(".") - 1, "the error is in the wrong column")
  local labels = vim.tbl_map(function(item)
    return item.label
  end, ask("textDocument/completion").items)
  assert(vim.list_contains(labels, "local_position"), vim.inspect(labels))

  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.isPreferred
    end,
  })
  wait_for_text("state.hinge.local_position;")
  wait_for_errors(0)

  vim.lsp.inlay_hint.enable()
  wait_for("an inlay hint", function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
      return hint.inlay_hint.label == ": Vector3"
    end)
  end)

  move_to("hinge")
  vim.lsp.buf.rename("蝶番")
  wait_for_text("public 蝶番: Transform")
  assert(not buffer_has("hinge"), "a mention kept its old name")

  move_to("move_towards")
  assert(ask("textDocument/hover").contents.value:find("UnityEngineMathf.__MoveTowards", 1, true))
  vim.lsp.buf.definition()
  wait_for("the library", function()
    return vim.fn.expand("%:t") == "mathf.library.sobakasu"
  end)
  assert(vim.fn.expand("<cword>") == "move_towards")
end

local function assembly()
  open("Assets/hide.uasm")
  vim.cmd([[%s/PUSH, off/PUSH, of/]])
  wait_for_errors(1)
  vim.cmd.undo()
  wait_for_errors(0)
  move_to("SetActive")
  assert(ask("textDocument/hover").contents.value:find("Push, in order"))
  assert(#vim.lsp.get_clients() == 1, "one server should serve both languages")
end

local function udonsharp()
  open("Assets/Lamp.cs")
  vim.fn.append(10, "        try { } finally { }")
  wait_for_errors(1)
  assert(errors()[1].message:find("UdonSharp does not compile"))
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  assert(client.name == "tsuyu_csharp")
end

local passed, problem = xpcall(function()
  sobakasu()
  assembly()
  udonsharp()
end, debug.traceback)
print(passed and "all passed" or problem)
vim.cmd(passed and "qall!" or "cquit!")
