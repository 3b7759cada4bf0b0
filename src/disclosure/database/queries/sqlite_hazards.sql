SELECT type AS kind, name, sql AS uses FROM sqlite_master WHERE type = 'view'
UNION ALL
SELECT type, name, sql FROM sqlite_temp_master WHERE type = 'view'
