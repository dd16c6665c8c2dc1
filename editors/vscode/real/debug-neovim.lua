-- Prints where each run stops.

local function run()
  dofile("recipe.lua")
  local dap = require("dap")

  local function debug(file, line)
    if file then
      vim.cmd.edit(file)
    end
    if line then
      vim.fn.cursor(line, 1)
      dap.toggle_breakpoint()
    end
    dap.continue()
    local function stopped_at()
      local session = dap.session()
      local signs = session and vim.fn.sign_getplaced("%", { group = session.sign_group })[1].signs
      return signs and signs[1] and signs[1].lnum
    end
    assert(vim.wait(60000, stopped_at), "it did not stop")
    io.write(vim.fn.expand("%:t"), ":", stopped_at(), "\n")
    dap.terminate()
    assert(vim.wait(60000, function() return dap.session() == nil end), "it did not end")
  end

  debug("own.b81", 2)
  debug("sums.c", 12)
  debug("tape.z80")
  debug(nil, 2)
end

local is_done, problem = pcall(run)
if not is_done then
  io.stderr:write(problem, "\n")
end
vim.cmd(is_done and "qall!" or "cquit")
