WITH suspect AS (
  SELECT p.oid, p.proname, p.pronargs, p.pronargdefaults, p.proargtypes, p.oid >= 16384 AS is_added
  FROM pg_proc p JOIN pg_language l ON l.oid = p.prolang
  WHERE p.provolatile = 'v' OR (p.oid >= 16384 AND (p.prokind = 'a' OR l.lanname NOT IN ('c', 'internal'))
    AND NOT EXISTS (SELECT FROM pg_depend e WHERE e.classid = 'pg_proc'::regclass AND e.objid = p.oid AND e.deptype = 'e'))
)
SELECT 'function' AS kind, proname::text AS name, '' AS uses FROM suspect WHERE is_added
UNION ALL
SELECT 'field', proname::text, '' FROM suspect
WHERE pronargs >= 1 AND pronargs - pronargdefaults <= 1 AND proargtypes[0] <> 'internal'::regtype
UNION ALL
SELECT 'object', o.oprname::text, '`' || s.proname || '`(' FROM pg_operator o JOIN suspect s ON s.oid = o.oprcode
UNION ALL
SELECT 'object', t.typname::text, '`' || s.proname || '`('
FROM pg_cast c JOIN suspect s ON s.oid = c.castfunc JOIN pg_type t ON t.oid = c.casttarget
UNION ALL
SELECT 'object', t.typname::text, '`' || s.proname || '`('
FROM pg_constraint k JOIN pg_type t ON t.oid = k.contypid
JOIN pg_depend d ON d.classid = 'pg_constraint'::regclass AND d.objid = k.oid AND d.refclassid = 'pg_proc'::regclass
JOIN suspect s ON s.oid = d.refobjid
UNION ALL
SELECT 'object', v.relname::text, string_agg(DISTINCT coalesce(
  '`' || p.proname || '`(', '`' || o.oprname || '`', CASE u.relkind WHEN 'S' THEN '`nextval`(' ELSE '`' || u.relname || '`' END), ' ')
FROM pg_class v JOIN pg_rewrite r ON r.ev_class = v.oid
JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refobjid <> v.oid
LEFT JOIN pg_proc p ON d.refclassid = 'pg_proc'::regclass AND p.oid = d.refobjid AND p.provolatile = 'v'
LEFT JOIN pg_operator o ON d.refclassid = 'pg_operator'::regclass AND o.oid = d.refobjid
LEFT JOIN pg_class u ON d.refclassid = 'pg_class'::regclass AND u.oid = d.refobjid AND u.relkind IN ('v', 'S')
WHERE v.relkind = 'v' AND v.oid >= 16384
GROUP BY v.oid, v.relname
UNION ALL
SELECT DISTINCT 'object', v.relname::text, '`nextval`('
FROM pg_class v JOIN pg_rewrite r ON r.ev_class = v.oid,
regexp_matches(r.ev_action::text, ':funcid ([0-9]+)', 'g') m JOIN suspect s ON s.oid = m[1]::oid
WHERE v.relkind = 'v' AND v.oid >= 16384 AND NOT s.is_added AND s.proname !~ 'random|uuid|time|_size$|^pg_stat_get'
