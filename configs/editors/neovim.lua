-- tsuyu for Neovim 0.11 or later. Save as ~/.config/nvim/plugin/tsuyu.lua.
vim.filetype.add({ extension = { sobakasu = "sobakasu", uasm = "uasm" } })

-- tsuyu finds each file's project by itself, so one server without a root serves them all.
vim.lsp.config("tsuyu", { cmd = { "tsuyu", "lsp" }, filetypes = { "sobakasu", "uasm" } })
vim.lsp.enable("tsuyu")

local comments = { sobakasu = "// %s", uasm = "# %s" }

vim.api.nvim_create_autocmd("FileType", {
  pattern = vim.tbl_keys(comments),
  callback = function(event)
    vim.bo[event.buf].commentstring = comments[event.match]
  end,
})
