-- Uses the open file as a person would, and prints what Neovim then shows, as JSON.
local function await(what, probe)
  assert(vim.wait(120000, probe, 20), "Timed out waiting for " .. what)
end

local function findings()
  return vim.tbl_map(function(finding)
    return { line = finding.lnum + 1, code = finding.code or finding.user_data.lsp.code }
  end, vim.diagnostic.get(0))
end

local function hover()
  vim.cmd("normal ggK")
  await("a hover", function()
    return #vim.api.nvim_list_wins() > 1
  end)
  local popup = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
  return table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, false), "\n")
end

local function completions()
  vim.api.nvim_win_set_cursor(0, { 1, 4 })
  local place = vim.lsp.util.make_position_params(0, "utf-16")
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 120000))
  return vim.tbl_map(function(item)
    return item.label
  end, answer.result.items or answer.result)
end

local function use()
  await("findings", function()
    return #findings() > 0
  end)
  local seen = { filetype = vim.bo.filetype, findings = findings(), hover = hover(), completions = completions() }
  vim.api.nvim_buf_set_lines(0, 1, 2, false, {})
  await("the findings to go with their line", function()
    return #findings() == 0
  end)
  return seen
end

vim.schedule(function()
  local succeeded, result = pcall(use)
  io.stdout:write(vim.json.encode(result))
  vim.cmd(succeeded and "qall!" or "cquit!")
end)
