import type { ReactNode } from "react";
import { Link } from "../router.tsx";
import { inOrder } from "./frame.tsx";
import type { Tone } from "./marks.tsx";

/** All values are from 0 to 100. */
export interface Point {
  /** Along the chart, from 0 to 1. */
  x: number;
  value: number;
  range?: [low: number, high: number];
  tone: Tone;
  label: string;
  to: string;
  /** Why it is not joined to the point before. */
  breaks?: string;
}

export interface Rule {
  value: number;
  label: string;
  tone: Tone;
}

interface ChartProps {
  title: string;
  points: readonly Point[];
  rules: readonly Rule[];
  /** Under the first and the last point. */
  ends: [string, string];
  unit?: string;
}

const [TOP, PLOT] = [10, 130];
const y = (value: number): number => TOP + PLOT * (1 - value / 100);
const x = (share: number): string => `${3 + share * 94}%`;

/** Widths are percentages, so it fills any space without stretching its text. */
export function Chart({ title, points, rules, ends, unit = "" }: ChartProps): ReactNode {
  return (
    <svg className="chart" height={TOP + PLOT + 26} aria-label={title}>
      {[0, 50, 100].map((value) => (
        <g key={value}>
          <line className="grid" x1="0" x2="100%" y1={y(value)} y2={y(value)} />
          <text x="-8" y={y(value) + 4} textAnchor="end">{`${value}${unit}`}</text>
        </g>
      ))}
      {rules.map(({ value, label, tone }) => (
        <g key={label} className={`rule ${tone}`}>
          <line x1="0" x2="100%" y1={y(value)} y2={y(value)} />
          <text x="100%" dx="8" y={y(value) + 4}>{`${label} ${value}${unit}`}</text>
        </g>
      ))}
      {inOrder(points, (point, at) => {
        const last = points[at - 1];
        if (last === undefined) return null;
        if (point.breaks === undefined)
          return <line className="course" x1={x(last.x)} y1={y(last.value)} x2={x(point.x)} y2={y(point.value)} />;
        const between = x((last.x + point.x) / 2);
        return (
          <g>
            <line className="break" x1={between} x2={between} y1={y(100)} y2={y(0)} />
            <text x={between} dx="4" y={y(0) - 5}>
              {point.breaks}
            </text>
          </g>
        );
      })}
      {inOrder(points, ({ value, range, tone, label, to, ...point }) => (
        <Link className={`point ${tone}`} to={to} aria-label={label}>
          <title>{label}</title>
          {range && <line x1={x(point.x)} x2={x(point.x)} y1={y(range[0])} y2={y(range[1])} />}
          <circle cx={x(point.x)} cy={y(value)} r="5" />
        </Link>
      ))}
      <text x="0" y={y(0) + 22}>
        {ends[0]}
      </text>
      <text x="100%" y={y(0) + 22} textAnchor="end">
        {ends[1]}
      </text>
    </svg>
  );
}
