// Bruls, Huizing and van Wijk, "Squarified Treemaps" (2000).
'use strict';

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * How far from square the worst of a row's tiles is.
 * @param {number[]} areas The largest first.
 * @param {number} side The row's length.
 */
function worstShape(areas, side) {
    const thickness = sum(areas, Number) / side;
    return Math.max(areas[0] / thickness ** 2, thickness ** 2 / areas[areas.length - 1]);
}

/**
 * Gives a tile for each amount.
 * @param {number[]} amounts The largest first, and all above 0.
 * @param {Area} whole
 */
function squarify(amounts, whole) {
    const scale = whole.width * whole.height / sum(amounts, Number);
    const waiting = amounts.map((amount) => amount * scale);
    let {x, y, width, height} = whole;
    /** @type {Area[]} */
    const tiles = [];
    while (waiting.length > 0) {
        const side = Math.min(width, height);
        const row = waiting.splice(0, 1);
        const gainsByNext = () => worstShape([...row, waiting[0]], side) <= worstShape(row, side);
        while (waiting.length > 0 && gainsByNext()) {
            row.push(...waiting.splice(0, 1));
        }
        const thickness = sum(row, Number) / side;
        const isUpright = width >= height;
        let along = 0;
        for (const length of row.map((area) => area / thickness)) {
            tiles.push(isUpright ? {x, y: y + along, width: thickness, height: length} :
                {x: x + along, y, width: length, height: thickness});
            along += length;
        }
        if (isUpright) {
            x += thickness;
            width -= thickness;
        } else {
            y += thickness;
            height -= thickness;
        }
    }
    return tiles;
}
