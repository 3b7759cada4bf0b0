-- A made-up shop, for the agent to answer questions about.
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price_cents INTEGER NOT NULL);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  product_id INTEGER NOT NULL REFERENCES products (id),
  quantity INTEGER NOT NULL,
  ordered_on TEXT NOT NULL
);

INSERT INTO products VALUES (1, 'Kettle', 3900), (2, 'Teapot', 2400), (3, 'Mug', 900), (4, 'Tea towel', 650);

WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 500)
INSERT INTO orders SELECT n, n * n % 7 % 4 + 1, n % 5 + 1, date('2026-01-01', '+' || (n / 2) || ' days') FROM numbers;
