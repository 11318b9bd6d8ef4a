-- Arguments: the kind of request, and a file with a game's id (and its player's token) on each line.
-- Games take their six guesses in turns, 256 at a time, as if that many were being played at once.
local ACTIVE = 256
local GUESSES = { "AABC", "BCDD", "DEAB", "CAEE", "EBBA", "DCAE" }
local kind, games, sent = nil, {}, 0

function init(args)
  kind = args[1]
  for line in io.lines(args[2]) do
    local id, token = line:match("(%S+) ?(%S*)")
    games[#games + 1] = { id = id, token = token }
  end
end

function request()
  local headers = { ["Content-Type"] = "application/json" }
  local turn = math.floor(sent / ACTIVE)
  local game = games[(math.floor(turn / #GUESSES) * ACTIVE + sent % ACTIVE) % #games + 1]
  sent = sent + 1
  if kind == "create" then
    return wrk.format("POST", "/games", headers, "{}")
  elseif kind == "read" then
    return wrk.format("GET", "/games/" .. game.id)
  elseif kind == "keyed" then
    headers["Idempotency-Key"] = "key-" .. sent
  end
  if game.token ~= "" then
    headers["Authorization"] = "Bearer " .. game.token
  end
  local body = '{"guess": "' .. GUESSES[turn % #GUESSES + 1] .. '"}'
  return wrk.format("POST", "/games/" .. game.id .. "/guesses", headers, body)
end

function done(summary, latency)
  local e = summary.errors
  print(string.format("RESULT %d %d %d %d %d", summary.requests, e.status,
    e.connect + e.read + e.write + e.timeout, summary.duration, latency:percentile(99)))
end
