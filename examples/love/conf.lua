function love.conf(config)
  config.window.title = "leadshot"
  config.window.width, config.window.height = 1024, 640
  config.window.msaa = 4
  -- It is silent, but love.js crashes without these.
  local is_web = love._os == "Web"
  config.modules.audio, config.modules.sound = is_web, is_web
end
