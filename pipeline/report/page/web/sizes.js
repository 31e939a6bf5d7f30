// Budgets as bars, and what is packed as a treemap.
'use strict';

/** @typedef {{name: string, isFolder: boolean, amount: number, shares: Share[]}} Branch */

const mapArea = {x: 0, y: 0, width: 1100, height: 520};
const folderHeading = 22;
const smallestTile = 3;
const mostBudgets = 200;
const hues = [210, 150, 35, 280, 350, 180, 60, 15, 250, 100, 320, 195];
const sizesByKind = [...groupBy(build.sizes, (it) => it.kind)].map(summed).sort(byAmount);

/**
 * @param {[string, Share[]]} group
 * @returns {Share}
 */
function summed([kind, shares]) {
    const count = sum(shares, (it) => it.count);
    return {name: kind, kind, amount: sum(shares, (it) => it.amount), count};
}

/**
 * @param {{amount: number}} a
 * @param {{amount: number}} b
 */
function byAmount(a, b) {
    return b.amount - a.amount;
}

/** @param {string} kind */
function hueStyle(kind) {
    return `--hue: ${hues[sizesByKind.findIndex((it) => it.kind === kind) % hues.length]}`;
}

/**
 * What lies directly in a folder, the largest first.
 * @param {Share[]} shares
 * @param {string} folder
 * @returns {Branch[]}
 */
function branchesOf(shares, folder) {
    const folderOf = (/** @type {Share} */ it) =>
        it.name.slice(folder.length, it.name.indexOf('/', folder.length) + 1);
    const branches = [...groupBy(shares, folderOf)].flatMap(([name, inside]) => name ?
        [{name, isFolder: true, amount: sum(inside, (it) => it.amount), shares: inside}] :
        inside.map((it) => ({
            name: it.name.slice(folder.length) || `${numberText(it.count)} smaller ones`,
            isFolder: false,
            amount: it.amount,
            shares: [it],
        })));
    return branches.filter((it) => it.amount > 0).sort(byAmount);
}

/** @param {Area} area */
function areaStyle({x, y, width, height}) {
    const across = (/** @type {number} */ length) => `${length / mapArea.width * 100}%`;
    const down = (/** @type {number} */ length) => `${length / mapArea.height * 100}%`;
    return `left: ${across(x)}; top: ${down(y)}; width: ${across(width)}; height: ${down(height)}`;
}

/**
 * @param {Branch} branch
 * @param {string} folder That in which it lies.
 * @param {Area} area
 * @returns {HTMLElement[]}
 */
function tilesOf(branch, folder, area) {
    const path = folder + branch.name;
    const isOpen = branch.isFolder && Math.min(area.width, area.height) > 2 * folderHeading;
    const size = element('small', {}, sizeText(branch.amount));
    const hasRoom = area.width > 44 && area.height > 18;
    const label = hasRoom && element('span', {}, pathElement(branch.name), ' ', size);
    const isLink = branch.isFolder && hasRoom;
    const tile = element(isLink ? 'a' : 'div', {
        class: isOpen ? 'tile folder' : 'tile',
        style: `${areaStyle(area)}; ${hueStyle(branch.shares[0].kind)}`,
        title: `${path}: ${sizeText(branch.amount)}`,
    }, label);
    if (isLink) {
        tile.setAttribute('href', address('sizes', {folder: path}));
    }
    const inside = {
        x: area.x + 3,
        y: area.y + folderHeading,
        width: area.width - 6,
        height: area.height - folderHeading - 3,
    };
    return isOpen ? [tile, ...folderTiles(branch.shares, path, inside)] : [tile];
}

/**
 * @param {Share[]} shares
 * @param {string} folder
 * @param {Area} area
 */
function folderTiles(shares, folder, area) {
    const branches = branchesOf(shares, folder);
    return squarify(branches.map((it) => it.amount), area).flatMap((tile, index) => {
        const isVisible = Math.min(tile.width, tile.height) >= smallestTile;
        return isVisible ? tilesOf(branches[index], folder, tile) : [];
    });
}

/** @param {string} folder */
function treemapElements(folder) {
    const shares = build.sizes.filter((it) => it.name.startsWith(folder));
    const names = folder.split('/').slice(0, -1);
    const way = names.flatMap((name, index) => {
        const above = `${names.slice(0, index + 1).join('/')}/`;
        return [' / ', link(address('sizes', {folder: above}), isolated(name))];
    });
    const keys = sizesByKind.map(({kind, count, amount}) =>
        element('li', {style: hueStyle(kind)}, `${capitalized(kind)} `,
            element('small', {}, `${sizeText(amount)} in ${numberText(count)}`)));
    return [
        element('h2', {}, `What is packed: ${sizeText(sum(build.sizes, (it) => it.amount))}`),
        element('ul', {class: 'legend'}, ...keys),
        folder && element('p', {}, link(address('sizes'), 'Everything'), ...way),
        element('div', {class: 'treemap'}, ...folderTiles(shares, folder, mapArea)),
    ];
}

/** @param {Budget} budget */
function budgetUseElement({bytes, limit}) {
    const isOver = bytes > limit;
    const look = bytes > 0.9 * limit ? 'warning' : 'good';
    return element('div', {}, `${sizeText(bytes)} of ${sizeText(limit)}`,
        isOver && element('strong', {class: 'over'}, ` (${sizeText(bytes - limit)} over)`),
        bar({share: bytes / limit, look: isOver ? 'error' : look}));
}

function budgetElements() {
    const fill = (/** @type {Budget} */ it) => it.bytes / it.limit;
    /** @param {Budget} it */
    const largest = (it) => element('small', {}, ...it.largest.flatMap((share, index) =>
        [index > 0 && ', ', pathElement(share.name), ` (${sizeText(share.amount)})`]));
    const fullest = [...build.budgets].sort((a, b) => fill(b) - fill(a)).slice(0, mostBudgets);
    return [
        element('h2', {}, 'Budgets'),
        table([
            {heading: 'Budget', cell: (it) => isolated(it.name)},
            {heading: 'For', cell: (it) => isolated(capitalized(it.subject)), look: 'wide'},
            {heading: 'Used', cell: budgetUseElement, look: 'wide'},
            {heading: 'The largest in it', cell: largest},
        ], fullest),
        build.budgets.length > mostBudgets &&
            note(`These are the fullest of ${numberText(build.budgets.length)}.`),
    ];
}

/** @param {URLSearchParams} choices */
function sizesPage(choices) {
    const folder = choices.get('folder') || '';
    const budgets = build.budgets.length > 0 && !folder ? budgetElements() : [];
    return [...budgets, ...treemapElements(folder)];
}
