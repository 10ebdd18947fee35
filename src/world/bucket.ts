/** The rows under one index value, in table order. A list that was lent out is never changed afterwards. */
export class Bucket {
  #positions: number[] = [];
  #rows: object[] = [];
  #lent = false;

  get size(): number {
    return this.#rows.length;
  }

  lend(): readonly object[] {
    this.#lent = true;
    return this.#rows;
  }

  copy(): Bucket {
    const copy = new Bucket();
    copy.#positions = this.#positions.slice();
    copy.#rows = this.#rows.slice();
    return copy;
  }

  /** Puts a row at its position in the table, or takes away the one that is there. */
  set(position: number, row: object | undefined): void {
    if (this.#lent) [this.#rows, this.#lent] = [this.#rows.slice(), false];
    const at = this.#search(position);
    const present = this.#positions[at] === position;
    if (present && row !== undefined) {
      this.#rows[at] = row;
    } else if (present) {
      this.#positions.splice(at, 1);
      this.#rows.splice(at, 1);
    } else if (row !== undefined && at === this.#rows.length) {
      this.#positions.push(position);
      this.#rows.push(row);
    } else if (row !== undefined) {
      this.#positions.splice(at, 0, position);
      this.#rows.splice(at, 0, row);
    }
  }

  #search(position: number): number {
    let [low, high] = [0, this.#positions.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#positions[middle] ?? position) < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
