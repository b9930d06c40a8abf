import { html } from '../../html/markup.ts';
import { icon } from '../../html/parts.ts';
import { amount } from '../charts/chart.ts';
import { chooser, fill, find, make, onClick } from '../dom.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** At the usual speed a match takes about this long, within the bounds on steps a second. */
const USUAL_SECONDS = 25;
const STEPS_A_SECOND = { least: 3, most: 30 };

/** The scrubber and its buttons. Each step shows one turn, though a turn may have several steps. */
export class Transport {
  readonly element: HTMLElement;
  private readonly slider: HTMLInputElement;
  private timer?: number;
  private speed = 1;

  constructor(
    private readonly turns: readonly number[],
    private readonly onStep: (step: number) => void,
  ) {
    this.element = make(html`<div class="transport">
      <button type="button" class="primary" data-play></button>
      <button type="button" data-by="-1" aria-label="Step back">${icon('back')}</button>
      <button type="button" data-by="1" aria-label="Step forward">${icon('forward')}</button>
      <input type="range" min="0" max="${turns.length - 1}" aria-label="Turn">
      <output></output>
    </div>`);
    this.slider = find(this.element, 'input');
    const setSpeed = (position: number): void => {
      this.speed = SPEEDS[position];
      this.setPlaying(this.timer !== undefined);
    };
    this.element.append(
      chooser(
        'Speed',
        SPEEDS.map((speed) => `${speed}×`),
        setSpeed,
        SPEEDS.indexOf(1),
      ),
    );
    this.slider.addEventListener('input', () => this.stopAt(this.step));
    this.slider.addEventListener('keydown', (event) => {
      if (event.key !== ' ') return;
      event.preventDefault();
      this.setPlaying(this.timer === undefined);
    });
    onClick(this.element, '[data-play]', () => this.setPlaying(this.timer === undefined));
    onClick(this.element, '[data-by]', ({ dataset }) => this.stopAt(this.step + Number(dataset.by)));
  }

  get step(): number {
    return this.slider.valueAsNumber;
  }

  stopAt(step: number): void {
    this.setPlaying(false);
    this.goTo(step);
  }

  stopAtTurn(turn: number): void {
    const step = this.turns.findIndex((other) => other >= turn);
    this.stopAt(step < 0 ? this.turns.length - 1 : step);
  }

  private goTo(step: number): void {
    this.slider.valueAsNumber = step;
    const turn = amount(this.turns[this.step]);
    this.slider.ariaValueText = `turn ${turn}`;
    fill(find(this.element, 'output'), html`Turn <strong>${turn}</strong> of ${amount(this.turns.at(-1))}`);
    this.onStep(this.step);
  }

  private setPlaying(isPlaying: boolean): void {
    clearInterval(this.timer);
    this.timer = undefined;
    const button = find(this.element, '[data-play]');
    button.ariaLabel = isPlaying ? 'Pause' : 'Play';
    fill(button, icon(isPlaying ? 'pause' : 'play'));
    if (!isPlaying) return;

    const last = this.turns.length - 1;
    if (this.step === last) this.goTo(0);
    const rate = Math.min(STEPS_A_SECOND.most, Math.max(STEPS_A_SECOND.least, last / USUAL_SECONDS)) * this.speed;
    const advance = (): void => {
      if (this.step === last || !this.element.isConnected) this.setPlaying(false);
      else this.goTo(this.step + 1);
    };
    this.timer = window.setInterval(advance, 1000 / rate);
  }
}
