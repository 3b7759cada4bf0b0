SELECT name AS table_name, type = 'view' AS is_view FROM sqlite_master
WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_cf_*'
ORDER BY name
