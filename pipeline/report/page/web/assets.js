// The pages that `kiln report` adds: a gallery for some kinds, and a list of all assets.
'use strict';

const mostListedNames = 8;

/** @type {Filter<Asset>} */
const useFilter = {
    key: 'use',
    label: 'Used by',
    valueOf: (it) => it.is_unused ? 'nothing' : it.users.length > 0 ? 'assets' : '',
    nameOf: (value) => value === 'nothing' ? 'No other asset' : 'Other assets',
};

/** @type {Filter<Asset>} */
const folderFilter = {
    key: 'folder',
    label: 'Folder',
    valueOf: (it) => it.name.slice(0, it.name.indexOf('/') + 1),
};

/** @type {Record<string, (a: Asset, b: Asset) => number>} */
const assetOrders = {'Largest first': (a, b) => b.bytes - a.bytes, 'By name': () => 0};

/**
 * @param {string[]} names
 * @param {(name: string) => Content} show
 */
function namesElement(names, show) {
    const lines = (/** @type {string[]} */ some) => some.map((it) => element('div', {}, show(it)));
    const rest = names.slice(mostListedNames);
    const more = element('details', {}, element('summary', {}, `${numberText(rest.length)} more`));
    const fill = () => lines(rest).forEach((line) => more.append(line));
    more.addEventListener('toggle', fill, {once: true});
    return element('div', {}, ...lines(names.slice(0, mostListedNames)), rest.length > 0 && more);
}

/** @param {Asset} asset */
function usersElement(asset) {
    return asset.is_unused ? element('span', {class: 'unused'}, 'No other asset') :
        namesElement(asset.users, pathElement);
}

/** @param {Fact} fact */
function factContent({text, amount, is_bytes, names, kind_of_names}) {
    const toGallery = (/** @type {string} */ name) =>
        link(address(`${kind_of_names}s`, {search: name}), pathElement(name));
    if (names.length > 0) {
        return namesElement(names, kind_of_names ? toGallery : isolated);
    }
    return text || (is_bytes ? sizeText(amount) : numberText(amount));
}

/**
 * @param {Asset} asset
 * @param {string} label
 */
function factOf(asset, label) {
    return asset.facts.lines.find((it) => it.label === label) || {text: '', amount: 0};
}

/**
 * @param {Asset} asset
 * @param {Gallery} gallery
 */
function assetCard(asset, gallery) {
    const {image, is_pixel_art} = asset.facts;
    const look = is_pixel_art ? 'pixels' : '';
    const thumbnail = image ? element('img', {src: image, alt: '', class: look}) : 'No image';
    const isUsed = asset.is_unused || asset.users.length > 0;
    const toProblem = link(address('problems', {file: asset.file}), 'its file has a problem');
    const facts = asset.facts.lines.map((it) => [it.label, factContent(it)]);
    const lines = [...(asset.is_stand_in ? [['A stand-in', toProblem]] : facts),
        ['Used by', isUsed && usersElement(asset)]].filter(([, value]) => value);
    return element('li', {},
        element('div', {class: `thumbnail ${gallery.shows_alpha ? 'checkers' : 'sky'}`}, thumbnail),
        element('h3', {title: asset.file}, pathElement(asset.name)),
        element('dl', {}, ...lines.flatMap(([name, value]) =>
            [element('dt', {}, name), element('dd', {}, value)])));
}

/**
 * @param {string} noun A kind, or "asset" for all.
 * @param {Pick<Listing<Asset>, 'filters' | 'orders' | 'show' | 'list' | 'frame'>} look
 * @param {URLSearchParams} choices
 */
function assetListing(noun, look, choices) {
    const assets = allAssets();
    if (!assets) {
        return [element('p', {class: 'empty'}, `To add the ${noun}s to this report, run `,
            element('code', {}, 'kiln report'), ' after the build.')];
    }
    const items = assets.filter((it) => noun === 'asset' || it.kind === noun);
    const unseen = noun !== 'asset' && items.filter((it) => !it.facts.image).length;
    const searchedText = (/** @type {Asset} */ it) => `${it.name}\n${it.file}`;
    return [
        listingElement({page: `${noun}s`, noun, items, searchedText, ...look}, choices),
        note('What no other asset uses may still be asked for by the game\'s own code.'),
        unseen > mostListedNames && note(`${counted(Number(unseen), noun)} have no image here. `,
            element('code', {}, 'kiln report \'props/**\''), ' makes those of a folder first.'),
    ];
}

/**
 * @param {string} label
 * @returns {Filter<Asset>}
 */
function factFilter(label) {
    return {key: label.toLowerCase(), label, valueOf: (it) => factOf(it, label).text};
}

/**
 * @param {Gallery} gallery
 * @param {URLSearchParams} choices
 */
function galleryPage(gallery, choices) {
    const orders = {...assetOrders};
    for (const {title, fact} of gallery.orders) {
        orders[title] = (a, b) => factOf(b, fact).amount - factOf(a, fact).amount;
    }
    return assetListing(gallery.kind, {
        filters: [folderFilter, ...gallery.filters.map(factFilter), useFilter],
        orders,
        show: (it) => assetCard(it, gallery),
        list: element('ul', {class: 'cards'}),
    }, choices);
}

/** @param {URLSearchParams} choices */
function assetsPage(choices) {
    /** @type {Column<Asset>[]} */
    const columns = [
        {heading: 'Name', cell: (it) => pathElement(it.name)},
        {heading: 'Kind', cell: (it) => it.kind},
        {heading: 'Made from', cell: (it) => pathElement(it.file)},
        {heading: 'Packed', cell: (it) => sizeText(it.bytes), look: 'number'},
        {heading: 'Converted in', cell: (it) => timeText(it.microseconds), look: 'number'},
        {heading: 'Used by', cell: usersElement},
    ];
    const list = element('tbody');
    return assetListing('asset', {
        filters: [folderFilter, {key: 'kind', label: 'Kind', valueOf: (it) => it.kind}, useFilter],
        orders: {...assetOrders, 'Slowest first': (a, b) => b.microseconds - a.microseconds},
        show: (it) => tableRow(columns, it),
        list,
        frame: tableAround(columns, list),
    }, choices);
}
