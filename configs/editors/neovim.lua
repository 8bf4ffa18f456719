-- tsuyu for Neovim 0.11.2 or later. Save as ~/.config/nvim/plugin/tsuyu.lua.
vim.filetype.add({ extension = { sobakasu = "sobakasu", uasm = "uasm" } })

-- tsuyu finds each file's project by itself, so one server without a root serves them all.
vim.lsp.config("tsuyu", { cmd = { "tsuyu", "lsp" }, filetypes = { "sobakasu", "uasm" } })
vim.lsp.enable("tsuyu")

-- In UdonSharp it adds to a C# server, and stands in for one if none is enabled.
local csharp_servers = { "csharp_ls", "omnisharp", "roslyn", "roslyn_ls" }

vim.lsp.config("tsuyu_csharp", {
  cmd = { "tsuyu", "lsp" },
  filetypes = { "cs" },
  root_dir = function(buffer, start_in)
    for folder in vim.fs.parents(vim.api.nvim_buf_get_name(buffer)) do
      if vim.uv.fs_stat(folder .. "/Packages/com.vrchat.worlds") then
        return start_in(folder)
      end
    end
  end,
  before_init = function(params)
    local has_other = vim.iter(csharp_servers):any(vim.lsp.is_enabled)
    params.initializationOptions = { otherCSharpServer = has_other }
  end,
})
vim.lsp.enable("tsuyu_csharp")

local comments = { sobakasu = "// %s", uasm = "# %s" }

vim.api.nvim_create_autocmd("FileType", {
  pattern = vim.tbl_keys(comments),
  callback = function(event)
    vim.bo[event.buf].commentstring = comments[event.match]
  end,
})
