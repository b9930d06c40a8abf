import { expect, test } from 'vitest';
import { formatNumber, formatValue } from '../../reports/figures.ts';
import { styleFor } from '../../reports/terminal/style.ts';
import { drawTable } from '../../reports/terminal/table.ts';

test('numbers keep what a reader needs', () => {
  expect([195.5, 0.123456, 12345.6, -0, 0.0000123].map((value) => formatNumber(value))).toEqual([
    '195.5',
    '0.123',
    '12,346',
    '0',
    '1.23e-5',
  ]);
});

test('a value that just misses a threshold does not print as that threshold', () => {
  expect(formatValue({ statistic: 'share', value: 0.69996, at_least: 0.7 })).toBe('69.996%');
  expect(formatValue({ statistic: 'median', value: 300, bound: 'lower', at_most: 384 })).toBe('≥ 300');
});

test('tables line up around wide characters', () => {
  const columns = [{ title: 'name' }, { title: 'n', numeric: true }];
  const lines = drawTable({ columns, rows: [{ cells: ['龍', '10'] }, { cells: ['a\nb', '2'] }] }, styleFor({}));
  expect(lines).toEqual(['name   n', '龍    10', 'a b    2']);
});
